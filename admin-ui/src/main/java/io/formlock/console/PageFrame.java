package io.formlock.console;

import io.formlock.console.config.Role;
import io.formlock.console.config.Workspace;
import io.formlock.console.databases.Database;
import io.formlock.console.databases.Databases;
import io.formlock.console.policy.PolicyDraft;
import io.formlock.console.web.Words;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Gives every page what its frame shows: the user, the database and any unsaved changes. */
@Configuration(proxyBeanMethods = false)
class PageFrame implements WebMvcConfigurer, HandlerInterceptor {
  private final Workspace workspace;
  private final Databases databases;
  private final PolicyDraft draft;

  PageFrame(Workspace workspace, Databases databases, PolicyDraft draft) {
    this.workspace = workspace;
    this.databases = databases;
    this.draft = draft;
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this);
  }

  @Override
  public void addViewControllers(ViewControllerRegistry registry) {
    registry.addRedirectViewController("/", "/coverage");
  }

  /** Sets attributes of the request, not of a model, so that error pages have them too. */
  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    request.setAttribute("words", Words.INSTANCE);
    request.setAttribute("editor", request.isUserInRole(Role.EDITOR.name()));
    request.setAttribute("demo", workspace.demo());
    if (request.getRemoteUser() != null) {
      databases.select(request.getParameter("db"));
      request.setAttribute("user", request.getRemoteUser());
      request.setAttribute("policyFile", String.valueOf(workspace.policy().getFileName()));
      request.setAttribute("databases", databases.names());
      request.setAttribute("database", databases.selected().map(Database::name).orElse(null));
      request.setAttribute("unsaved", draft.notes());
    }
    return true;
  }
}
