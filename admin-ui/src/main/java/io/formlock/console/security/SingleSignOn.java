package io.formlock.console.security;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.formlock.FormlockException;
import io.formlock.console.audit.AuditLog;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.console.config.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.registration.InMemoryClientRegistrationRepository;
import org.springframework.security.oauth2.client.userinfo.OAuth2UserService;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;

/** Logs users in through an OpenID Connect provider, and takes their role from a claim. */
final class SingleSignOn implements OAuth2UserService<OidcUserRequest, OidcUser> {
  static final String NO_ROLE = "no_role";

  private final ConsoleSettings.Oidc settings;
  private final AuditLog audit;
  private final OidcUserService provider = new OidcUserService();

  SingleSignOn(ConsoleSettings.Oidc settings, AuditLog audit) {
    this.settings = settings;
    this.audit = audit;
  }

  /** Reads the provider's discovery document. */
  ClientRegistrationRepository discover() {
    try {
      return new InMemoryClientRegistrationRepository(
          ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
              .registrationId("sso")
              .clientId(settings.clientId())
              .clientSecret(settings.clientSecret())
              .scope(Stream.concat(Stream.of("openid"), settings.scopes().stream()).toList())
              .build());
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new FormlockException(
          "cannot use the OpenID provider %s: %s"
              .formatted(
                  settings.issuer(), NestedExceptionUtils.getMostSpecificCause(e).getMessage()),
          e);
    }
  }

  @Override
  public OidcUser loadUser(OidcUserRequest request) {
    OidcUser user = requireNonNull(provider.loadUser(request));
    String nameClaim =
        Stream.of("email", "preferred_username").filter(user::hasClaim).findFirst().orElse("sub");
    List<String> values = values(user);
    List<GrantedAuthority> roles = new ArrayList<>(List.of(Role.VIEWER.authority()));
    if (!Collections.disjoint(values, settings.editors())) {
      roles.add(Role.EDITOR.authority());
    } else if (Collections.disjoint(values, settings.viewers())) {
      audit.add(String.valueOf(user.getClaimAsString(nameClaim)), "Failed login", "has no role");
      throw new OAuth2AuthenticationException(NO_ROLE);
    }
    return new DefaultOidcUser(roles, user.getIdToken(), user.getUserInfo(), nameClaim);
  }

  /** Some providers let anyone claim any address, so one counts only once it is verified. */
  private List<String> values(OidcUser user) {
    if (settings.claim().equals("email") && !Boolean.TRUE.equals(user.getEmailVerified())) {
      return List.of();
    }
    return requireNonNullElse(user.getClaimAsStringList(settings.claim()), List.of());
  }
}
