package io.formlock.console.security;

import io.formlock.console.audit.AuditLog;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.console.config.Role;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.authentication.AuthenticationSuccessHandler;
import org.springframework.security.web.authentication.SavedRequestAwareAuthenticationSuccessHandler;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;

/** Every page needs a login, and every POST that is not listed here needs an editor. */
@Configuration(proxyBeanMethods = false)
class SecurityRules {
  private static final String CONTENT_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  @Bean
  AuthenticationProvider logins(Accounts accounts, AuditLog audit) {
    return new SlowedLogins(accounts, audit);
  }

  @Bean
  SecurityFilterChain rules(HttpSecurity http, ConsoleSettings settings, AuditLog audit) {
    AuthenticationSuccessHandler onward = new SavedRequestAwareAuthenticationSuccessHandler();
    AuthenticationSuccessHandler welcome =
        (request, response, user) -> {
          audit.add(user.getName(), "Logged in", "from " + request.getRemoteAddr());
          onward.onAuthenticationSuccess(request, response, user);
        };
    http.authorizeHttpRequests(
            requests ->
                requests
                    .dispatcherTypeMatchers(DispatcherType.ERROR)
                    .permitAll()
                    .requestMatchers(HttpMethod.GET, "/login", "/assets/**", "/webjars/**")
                    .permitAll()
                    .requestMatchers(HttpMethod.GET, "/**")
                    .hasRole(Role.VIEWER.name())
                    .requestMatchers("/studio", "/studio/preview", "/studio/schemes", "/explain")
                    .hasRole(Role.VIEWER.name())
                    .anyRequest()
                    .hasRole(Role.EDITOR.name()))
        .formLogin(
            form ->
                form.loginPage("/login")
                    .successHandler(welcome)
                    .failureHandler(SecurityRules::retry))
        .requestCache(cache -> cache.requestCache(pagesOnly()))
        .exceptionHandling(errors -> errors.authenticationEntryPoint(SecurityRules::askForLogin))
        .headers(
            headers ->
                headers
                    .contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                    .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
        .addFilterAfter(ConcurrentFormLimit.perSession(), AuthorizationFilter.class)
        .addFilterAfter(ConcurrentFormLimit.perUser(), AuthorizationFilter.class);
    ConsoleSettings.Oidc oidc = settings.oidc();
    if (oidc != null) {
      SingleSignOn sso = new SingleSignOn(oidc, audit);
      ClientRegistrationRepository provider = sso.discover();
      http.oauth2Login(
          login ->
              login
                  .loginPage("/login")
                  .clientRegistrationRepository(provider)
                  .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                  .userInfoEndpoint(info -> info.oidcUserService(sso))
                  .successHandler(welcome)
                  .failureHandler(SecurityRules::retry));
    }
    return http.build();
  }

  /** A login leads back to the page that was asked for, but never to a fragment or an icon. */
  @SuppressWarnings("NullAway") // Null is how Spring is told to leave the address as it was.
  private static HttpSessionRequestCache pagesOnly() {
    HttpSessionRequestCache cache = new HttpSessionRequestCache();
    cache.setMatchingRequestParameterName(null);
    cache.setRequestMatcher(
        request ->
            request.getMethod().equals("GET")
                && String.valueOf(request.getHeader("Accept")).contains("text/html"));
    return cache;
  }

  /** htmx would follow a redirect and put the login page inside the page. */
  private static void askForLogin(
      HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
      throws IOException {
    if (request.getHeader("HX-Request") == null) {
      response.sendRedirect("/login");
    } else {
      response.setHeader("HX-Redirect", "/login");
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
    }
  }

  private static void retry(
      HttpServletRequest request, HttpServletResponse response, AuthenticationException cause)
      throws IOException {
    String reason = cause instanceof LockedException ? "wait" : "wrong";
    if (cause instanceof OAuth2AuthenticationException sso) {
      reason = sso.getError().getErrorCode().equals(SingleSignOn.NO_ROLE) ? "role" : "provider";
    }
    response.sendRedirect("/login?failed=" + reason);
  }
}
