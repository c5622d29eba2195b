package io.formlock.jdbc.engine;

import com.github.benmanes.caffeine.cache.Cache;
import io.formlock.jdbc.compute.run.ComputeCache;
import io.formlock.jdbc.compute.run.MemoryPool;
import io.formlock.jdbc.ledger.Leases;
import io.formlock.jdbc.ledger.Ticker;
import io.formlock.jdbc.plan.Planner;
import io.formlock.jdbc.resolve.Planned;

/** What connections share: the clock, the leases, the caches of plans and the memory pool. */
public final class Engine {
  /** The one that the driver and the data sources use. */
  public static final Engine SHARED = new Engine(Ticker.SYSTEM, MemoryPool.JVM);

  final Ticker ticker;
  final Leases leases;
  final MemoryPool memory;
  final ComputeCache computed = new ComputeCache();
  final Planner planner = new Planner();
  final PlanCache plans = new PlanCache();
  final Cache<DryRunCheck.Key, Planned.Basis> passedDryRuns = DryRunCheck.newCache();

  public Engine(Ticker ticker, MemoryPool memory) {
    this.ticker = ticker;
    this.leases = new Leases(ticker);
    this.memory = memory;
  }
}
