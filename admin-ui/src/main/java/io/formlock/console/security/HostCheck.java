package io.formlock.console.security;

import io.formlock.cli.ConsoleServer;
import io.formlock.console.config.ConsoleSettings;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Refuses a request for a host name that the console was not given. Without this, any web page
 * could reach a console on loopback by pointing its own name there. An address cannot be repointed.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
final class HostCheck extends OncePerRequestFilter {
  private static final Pattern ADDRESS = Pattern.compile("[0-9.]+|\\[[0-9a-fA-F:.]+]");

  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  HostCheck(ConsoleSettings settings, ConsoleServer.Launch launch) {
    names.addAll(settings.hosts());
    names.addAll(List.of("localhost", launch.address()));
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    String host = request.getServerName();
    if (names.contains(host) || ADDRESS.matcher(host).matches()) {
      chain.doFilter(request, response);
    } else {
      response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
      response.setContentType("text/plain");
      response.getWriter().println("This host name is not listed under console.hosts.");
    }
  }
}
