/** Formlock's SDK: ciphers, formats, keys and the policy. */
@SuppressWarnings("module") // The modules that io.formlock.io is exported to are built later.
module io.formlock {
  requires automaton;
  requires org.bouncycastle.provider;
  requires org.snakeyaml.engine;
  requires static transitive org.jspecify;

  exports io.formlock;
  exports io.formlock.assistant;
  exports io.formlock.cipher;
  exports io.formlock.format;
  exports io.formlock.fte;
  exports io.formlock.keys;
  exports io.formlock.policy;
  exports io.formlock.regex;
  exports io.formlock.io to
      io.formlock.cli,
      io.formlock.console;

  uses io.formlock.keys.MasterKey.Provider;
}
