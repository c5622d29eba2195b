package io.formlock.console.security;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.formlock.FormlockException;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.console.config.Role;
import io.formlock.console.config.Workspace;
import io.formlock.io.PendingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.stereotype.Component;

/** The users who log in with a password: the configured ones, or else a generated {@code admin}. */
@Component
public final class Accounts {
  private static final Pattern BCRYPT = Pattern.compile("\\$2[aby]\\$\\d\\d\\$[./A-Za-z0-9]{53}");
  private static final int SHORTEST_PASSWORD = 12;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final BCryptPasswordEncoder encoder = new BCryptPasswordEncoder();
  private final InMemoryUserDetailsManager users = new InMemoryUserDetailsManager();
  private final Path hashFile;
  private final boolean generated;
  private @Nullable String generatedPassword;

  Accounts(ConsoleSettings settings, Workspace workspace) throws IOException {
    hashFile = workspace.state().resolve("admin-password.bcrypt");
    generated = settings.users().isEmpty() && settings.oidc() == null;
    if (generated) {
      if (!Files.exists(hashFile)) {
        generatedPassword = newPassword();
      }
      add("admin", generatedPassword == null ? storedHash() : hash(generatedPassword), Role.EDITOR);
    }
    for (ConsoleSettings.User user : settings.users()) {
      if (users.userExists(user.name())) {
        throw new FormlockException("the user " + user.name() + " is listed twice");
      } else if (user.password().length() < SHORTEST_PASSWORD) {
        throw new FormlockException(
            "the password of "
                + user.name()
                + " needs at least "
                + SHORTEST_PASSWORD
                + " characters");
      }
      add(user.name(), hash(user.password()), user.role());
    }
  }

  /** Kept only once the start has succeeded, since a failed one never prints the password. */
  @EventListener(ApplicationReadyEvent.class)
  void keepGeneratedPassword() throws IOException {
    if (generatedPassword != null) {
      PendingFile.replace(hashFile, users.loadUserByUsername("admin").getPassword() + "\n");
    }
  }

  /** The password that this start generated, if it did. */
  public @Nullable String generatedPassword() {
    return generatedPassword;
  }

  /** How to get a new generated password. */
  public Optional<String> note() {
    String lead =
        generatedPassword != null
            ? "The password is shown only this once."
            : "Log in as admin, with the password that the first start printed.";
    return generated
        ? Optional.of(
            lead + " For a new one, delete " + hashFile.toAbsolutePath() + " and start again.")
        : Optional.empty();
  }

  boolean exists(String name) {
    return users.userExists(name);
  }

  AuthenticationProvider provider() {
    DaoAuthenticationProvider provider = new DaoAuthenticationProvider(users);
    provider.setPasswordEncoder(encoder);
    return provider;
  }

  private void add(String name, String hash, Role role) {
    users.createUser(new User(name, hash, List.of(Role.VIEWER.authority(), role.authority())));
  }

  private String storedHash() throws IOException {
    return Files.readString(hashFile).strip();
  }

  private String hash(String password) {
    return BCRYPT.matcher(password).matches() ? password : requireNonNull(encoder.encode(password));
  }

  /** A hundred bits, in characters that are not mistaken for each other. */
  private static String newPassword() {
    String alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
    return RANDOM
        .ints(20, 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }
}
