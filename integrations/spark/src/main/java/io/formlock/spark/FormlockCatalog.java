package io.formlock.spark;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.keys.EnvironmentSecrets;
import io.formlock.policy.Location;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A Spark catalog with the functions {@code encrypt} and {@code decrypt} for each field of a
 * policy, as in {@code SELECT formlock.ssn.encrypt(ssn)}. Two settings add it to a session:
 *
 * <pre>
 * spark.sql.catalog.formlock         io.formlock.spark.FormlockCatalog
 * spark.sql.catalog.formlock.policy  /etc/formlock/formlock.yaml
 * </pre>
 *
 * <p>No key travels with a job. Each JVM opens the policy and its keyring for itself, with the
 * secret from its own environment.
 */
public final class FormlockCatalog implements FunctionCatalog {
  private static final String POLICY = "policy";

  private String name = "";
  private @Nullable String policy;

  /** Spark calls this, and then {@link #initialize}. */
  public FormlockCatalog() {}

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    if (!Set.of(POLICY).containsAll(options.keySet())) {
      throw new FormlockException(
          "the only setting under spark.sql.catalog.%s is '%s', but it has %s"
              .formatted(name, POLICY, options.keySet()));
    }
    for (var setting : SparkEnv.get().conf().getAll()) {
      if (setting._1().endsWith("Env." + EnvironmentSecrets.PASSPHRASE)) {
        throw new FormlockException(
            "Spark shows %s in its UI and event log; set %s_FILE instead, and change the passphrase with 'formlock keys rewrap'"
                .formatted(setting._1(), EnvironmentSecrets.PASSPHRASE));
      }
    }
    this.name = name;
    this.policy = options.get(POLICY);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Identifier[] listFunctions(String[] namespace) {
    return open().policy().fields().stream()
        .filter(field -> namespace.length == 0 || field.name().equals(String.join(".", namespace)))
        .flatMap(
            field ->
                Stream.of("decrypt", "encrypt")
                    .map(function -> Identifier.of(new String[] {field.name()}, function)))
        .toArray(Identifier[]::new);
  }

  @Override
  public UnboundFunction loadFunction(Identifier identifier) throws NoSuchFunctionException {
    String function = identifier.name().toLowerCase(Locale.ROOT);
    if (identifier.namespace().length != 1 || !function.matches("encrypt|decrypt")) {
      throw new NoSuchFunctionException(identifier);
    }
    String field = identifier.namespace()[0];
    Formlock formlock = open();
    return new FieldFunction(
        String.join(".", name, field, function),
        function.equals("encrypt"),
        KeyReference.of(policy, formlock, field),
        formlock.field(field).format());
  }

  private Formlock open() {
    return Formlock.follow(Location.find(policy));
  }
}
