package io.formlock.spark;

import io.formlock.FieldCipher;
import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Location;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that an executor is told of a field, none of it secret. It fixes the definition and the key
 * when a query is planned, so that one result never mixes two kinds of ciphertext.
 *
 * @param policy as {@link Location#find} takes it
 * @param definition the field's canonical text
 * @param fingerprint that of the field's data key
 */
record KeyReference(@Nullable String policy, String definition, String fingerprint)
    implements Serializable {

  static KeyReference of(@Nullable String policy, Formlock formlock, String name) {
    FieldDefinition field = formlock.policy().field(name);
    return new KeyReference(
        policy, field.canonical(), formlock.keyring().fingerprint(field.keyVersion()));
  }

  /** The cipher, from this JVM's own copy of the keyring. */
  FieldCipher open() {
    Formlock formlock = Formlock.follow(Location.find(policy));
    FieldDefinition field = FieldDefinition.parse(definition);
    if (!formlock.keyring().fingerprint(field.keyVersion()).equals(fingerprint)) {
      throw new FormlockException(
          "key %s in this node's keyring is not the one that the query was planned with; give every node the same keyring"
              .formatted(field.keyVersion()));
    }
    return formlock.cipher(field);
  }
}
