package io.formlock.console.config;

import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.SimpleGrantedAuthority;

/** What a user may do. */
public enum Role {
  /** Sees every page, and may use the studio and the explainer. */
  VIEWER,
  /** May also change the policy and run migrations. */
  EDITOR;

  /** The role as Spring Security knows it. */
  public GrantedAuthority authority() {
    return new SimpleGrantedAuthority("ROLE_" + name());
  }
}
