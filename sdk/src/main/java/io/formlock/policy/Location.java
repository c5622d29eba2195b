package io.formlock.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.FormlockException;
import io.formlock.io.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a policy or a keyring is: a file, or a resource that may be inside a jar. */
public final class Location {
  /** The property that names the policy, on a JDBC URL, a connection or the JVM. */
  public static final String PROPERTY = "formlock.policy";

  /** The environment variable that names the policy. */
  public static final String VARIABLE = "FORMLOCK_POLICY";

  /** The policy's name where nothing says otherwise. */
  public static final String DEFAULT_NAME = "formlock.yaml";

  private static final String CLASS_PATH = "classpath:";
  private static final int MAX_BYTES = 1 << 21;

  /** Files found on each class path, which stay the place to look while they are missing. */
  private static final Map<ClassLoader, Map<String, Location>> FOUND =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final @Nullable Path file;
  private final @Nullable URL resource;

  private Location(@Nullable Path file, @Nullable URL resource) {
    this.file = file;
    this.resource = resource;
  }

  /** A file. */
  public static Location of(Path file) {
    return new Location(file.toAbsolutePath(), null);
  }

  /** A resource, as a class loader returns it. */
  public static Location of(URL resource) {
    if (!resource.getProtocol().equals("file")) {
      return new Location(null, resource);
    }
    try {
      return of(Path.of(resource.toURI()));
    } catch (URISyntaxException e) {
      throw new FormlockException("cannot read " + resource + ": " + e.getReason(), e);
    }
  }

  /**
   * Finds the policy: the given path or {@code classpath:name}, or else what the system property
   * {@code formlock.policy} names, then {@code FORMLOCK_POLICY}, then {@code formlock.yaml} on the
   * class path.
   */
  public static Location find(@Nullable String given) {
    Optional<String> named =
        Stream.of(given, System.getProperty(PROPERTY), System.getenv(VARIABLE))
            .filter(name -> name != null && !name.isBlank())
            .findFirst();
    if (named.isEmpty()) {
      return onClassPath(DEFAULT_NAME)
          .orElseThrow(
              () ->
                  new FormlockException(
                      "no policy found: set the property %s or the variable %s, or put %s on the class path"
                          .formatted(PROPERTY, VARIABLE, DEFAULT_NAME)));
    }
    String name = named.get();
    return name.startsWith(CLASS_PATH)
        ? onClassPath(name.substring(CLASS_PATH.length()).replaceFirst("^/", ""))
            .orElseThrow(() -> new FormlockException("the policy " + name + " does not exist"))
        : of(Path.of(name));
  }

  private static Optional<Location> onClassPath(String name) {
    return Stream.of(
            Thread.currentThread().getContextClassLoader(), Location.class.getClassLoader())
        .filter(Objects::nonNull)
        .map(loader -> in(loader, name))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<Location> in(ClassLoader loader, String name) {
    Map<String, Location> found = FOUND.computeIfAbsent(loader, key -> new ConcurrentHashMap<>());
    Optional<Location> location =
        Optional.ofNullable(found.get(name))
            .or(() -> Optional.ofNullable(loader.getResource(name)).map(Location::of));
    location.filter(place -> place.file != null).ifPresent(place -> found.put(name, place));
    return location;
  }

  /** The file, unless this is inside a jar. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** What a path written in this file refers to. */
  public Location sibling(String path) {
    if (file != null) {
      return of(file.resolveSibling(path));
    }
    if (Path.of(path).isAbsolute()) {
      return of(Path.of(path));
    }
    try {
      return of(new URL(resource, path));
    } catch (MalformedURLException e) {
      throw new FormlockException("cannot find " + path + " beside " + this, e);
    }
  }

  /**
   * Reads the UTF-8 text, of at most 2 MiB.
   *
   * @param what what messages call it
   */
  public String read(String what) {
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new FormlockException("the " + what + " " + this + " is over the limit of 2 MiB");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      throw IoErrors.cannot("read the " + what + " " + this, e);
    }
  }

  private InputStream open() throws IOException {
    if (file != null) {
      return Files.newInputStream(file);
    }
    return Objects.requireNonNull(resource).openStream();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location that && address().equals(that.address());
  }

  @Override
  public int hashCode() {
    return address().hashCode();
  }

  @Override
  public String toString() {
    return address();
  }

  /** Text, because comparing two {@link URL}s looks their hosts up. */
  private String address() {
    return String.valueOf(file != null ? file : resource);
  }
}
