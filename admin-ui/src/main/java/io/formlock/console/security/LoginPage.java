package io.formlock.console.security;

import io.formlock.console.config.ConsoleSettings;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The login page. */
@Controller
class LoginPage {
  private final ConsoleSettings settings;

  LoginPage(ConsoleSettings settings) {
    this.settings = settings;
  }

  @GetMapping("/login")
  String show(@RequestParam(defaultValue = "") String failed, Model model) {
    model.addAttribute("failed", failed);
    model.addAttribute("sso", settings.oidc() != null);
    model.addAttribute("passwords", settings.oidc() == null || !settings.users().isEmpty());
    model.addAttribute("generated", settings.oidc() == null && settings.users().isEmpty());
    return "login";
  }
}
