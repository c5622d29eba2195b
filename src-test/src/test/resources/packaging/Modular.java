package application;

import io.formlock.FieldCipher;
import io.formlock.Formlock;
import io.formlock.format.Format;
import java.nio.file.Path;

/** Reaches each of the SDK's libraries and tables from a module of its own. */
public class Modular {
  public static void main(String[] arguments) {
    System.out.println(Formlock.open(Path.of("formlock.yaml")).field("ssn").encrypt("219-44-1001"));
    for (Format format : new Format[] {Format.named("text"), Format.regex("\\p{Lu}{3}")}) {
      FieldCipher cipher = FieldCipher.of(new byte[16], format);
      System.out.println(cipher.decrypt(cipher.encrypt("ADA")));
    }
    Module sdk = Formlock.class.getModule();
    System.out.println(
        sdk.getName() + " exports its plumbing: " + sdk.isExported("io.formlock.io"));
  }
}
