package io.formlock.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.keys.EnvironmentSecrets;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
  private static final List<String> PAGES =
      List.of(
          "/coverage",
          "/studio",
          "/policy",
          "/policy/field?name=email",
          "/policy/text",
          "/policy/review",
          "/migration",
          "/explain",
          "/history",
          "/history/1",
          "/audit");

  private static Provider provider;
  private static Site site;
  private static Visitor viewer;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    provider = new Provider();
    site =
        new Site(
            folder,
            """
            hosts: [console.example.org]
            oidc:
              issuer: %s
              client-id: console
              client-secret: only-for-this-test
              editors: [security]
              viewers: [dba]
            """
                .formatted(provider.issuer()));
    viewer = Visitor.of(site, "vic");
  }

  @AfterAll
  static void stop() throws SQLException {
    site.close();
    provider.close();
  }

  @ParameterizedTest
  @FieldSource("PAGES")
  void aPageNeedsALoginAndThenShowsNoSecret(String page) throws IOException {
    assertThat(new Visitor(site.url()).get(page).address()).isEqualTo("/login");

    Visitor.Reply reply = viewer.get(page);
    assertThat(reply.status()).isEqualTo(200);
    assertThat(reply.html())
        .doesNotContain(
            "jdbc:h2", "only-for-this-test", System.getenv(EnvironmentSecrets.PASSPHRASE))
        .doesNotContainPattern("(src|href)=\"(https?:)?//| style=| on\\w+=");
    assertThat(reply.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(reply.headers().firstValue("Cache-Control").orElseThrow()).contains("no-store");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/studio/field",
        "/policy/text",
        "/policy/review",
        "/policy/review/rebase",
        "/policy/field/attach",
        "/policy/field/detach",
        "/policy/field/options",
        "/policy/field/pass",
        "/policy/field/remove",
        "/policy/field/adopt",
        "/history/1/restore",
        "/migration",
        "/migration/stop",
        "/scan",
        "/check"
      })
  void aViewerCannotSendAnEditorsForm(String action) {
    assertThat(viewer.post("/studio/preview", "format", "email").status()).isEqualTo(200);
    assertThat(viewer.post(action, "name", "email").status()).isEqualTo(403);
  }

  @Test
  void aFormNeedsBothALoginAndItsToken() {
    Visitor stranger = new Visitor(site.url());
    stranger.get("/login");
    assertThat(stranger.post("/studio/preview", "format", "email").address()).isEqualTo("/login");
    assertThat(stranger.get("/scan/progress?of=club", "HX-Request", "true").status())
        .isEqualTo(401);

    Visitor editor = Visitor.of(site, "ada");
    assertThat(editor.postWithToken("", "/policy/field/remove", "name", "email").status())
        .isEqualTo(403);
    assertThat(editor.get("/policy").text()).contains("members.email").doesNotContain("unsaved");
  }

  @Test
  void loggingOutEndsTheSession() {
    Visitor editor = Visitor.of(site, "ada");
    editor.post("/logout");
    assertThat(editor.get("/policy").address()).isEqualTo("/login");
  }

  @Test
  void failedLoginsAreSlowedAndLogged() {
    Visitor forgetful = new Visitor(site.url());
    List<String> answers = new ArrayList<>();
    do {
      answers.add(forgetful.logIn("Guessed", "mistyped").address());
    } while (answers.size() < 8 && !answers.contains("/login?failed=wait"));
    assertThat(answers).startsWith("/login?failed=wrong").endsWith("/login?failed=wait");

    forgetful.logIn("a password in the wrong box", "");
    Visitor.of(site, "grace");
    assertThat(viewer.get("/audit?q=failed").text())
        .contains("guessed Failed login", "(unknown) Failed login")
        .doesNotContain("wrong box", "mistyped");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost, 200",
    "Console.example.org, 200",
    "other.example.org, 400",
    "127.0.0.1.example.org, 400"
  })
  void onlyKnownHostNamesAreServed(String host, int status) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", URI.create(site.url()).getPort())) {
      socket
          .getOutputStream()
          .write(("GET /login HTTP/1.0\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status);
    }
  }

  @Test
  void aDatabaseIsChosenByNameAndNeverByUrl() {
    Visitor editor = Visitor.of(site, "ada");
    assertThat(editor.get("/coverage?db=" + "jdbc:h2:mem:typed").text()).contains("members");
    assertThat(editor.post("/scan", "db", "jdbc:h2:mem:typed", "from", "policy").text())
        .contains("has no database of that name");
  }

  @ParameterizedTest
  @CsvSource({
    "security, console, /coverage, sso@example.org editor",
    "dba, console, /coverage, sso@example.org viewer",
    "sales, console, /login?failed=role, has no role",
    "security, another-client, /login?failed=provider, did not succeed"
  })
  void singleSignOnTakesTheRoleFromAClaim(
      String group, String audience, String address, String shown) {
    provider.vouchFor(
        Map.of("email", "sso@example.org", "groups", List.of("staff", group), "aud", audience));
    Visitor.Reply reply = new Visitor(site.url()).get("/oauth2/authorization/sso");
    assertThat(reply.address()).isEqualTo(address);
    assertThat(reply.text()).contains(shown);
  }
}
