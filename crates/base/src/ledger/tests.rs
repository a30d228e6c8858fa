use std::sync::Barrier;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::*;
use crate::budget::{Budget, Stop, Watch};
use crate::limits::Limits;
use crate::threads::in_parallel;

const MB: u64 = 1 << 20;

struct Nobody;

impl Watch for Nobody {
    type Progress = ();

    fn is_cancelled(&self) -> bool {
        false
    }

    fn tell(&self, (): &()) {}
}

/// A budget of 100 MB.
fn budget(ledger: &Arc<Ledger>, millis: u64) -> Budget<'static, Nobody> {
    let (time, memory) = (Some(Duration::from_millis(millis)), Some(100 * MB));
    Budget::new(Limits { time, memory, threads: None }, &Nobody).sharing(ledger)
}

impl Cache for Mutex<Vec<Lease>> {
    fn evict(&self) -> bool {
        lock(self).pop().is_some()
    }
}

#[test]
fn a_lease_evicts_only_what_it_must() {
    let cache = Arc::new(Mutex::new(Vec::new()));
    let ledger = Arc::new(Ledger::with_cache(Arc::<Mutex<Vec<Lease>>>::downgrade(&cache)));
    let budget = budget(&ledger, 60_000);
    *lock(&cache) = (0..3).map(|_| budget.lease(30 * MB).unwrap()).collect();
    assert_eq!(budget.lease(101 * MB).err(), Some(Stop::Memory));
    assert_eq!(ledger.held(), 90 * MB);
    let mut lease = budget.lease(40 * MB).unwrap();
    assert_eq!((lock(&cache).len(), ledger.held()), (2, 100 * MB));
    assert!(budget.try_resize(&mut lease, 100 * MB) && !budget.try_resize(&mut lease, 101 * MB));
    drop(lease);
    assert_eq!(ledger.held(), 0);
}

#[test]
fn work_that_fits_alone_gets_its_turn_and_other_work_fails() {
    let (ledger, barrier, done) = (Arc::default(), Barrier::new(8), AtomicU64::new(0));
    in_parallel(8, |thread| {
        let (budget, need) = (budget(&ledger, 60_000), if thread < 6 { 100 } else { 101 });
        barrier.wait();
        let grow = || {
            let mut lease = budget.empty_lease();
            (1..=need).try_for_each(|megabytes| {
                std::thread::yield_now();
                assert!(ledger.held() <= 100 * MB);
                budget.resize(&mut lease, megabytes * MB)
            })
        };
        let result = budget.in_turn(grow, Result::is_err);
        assert_eq!(result, if need == 100 { Ok(()) } else { Err(Stop::Memory) });
        done.fetch_add(1, Relaxed);
    });
    assert_eq!((done.into_inner(), ledger.held()), (8, 0));
}

#[test]
fn waiting_ends_at_the_time_limit_and_work_never_waits_for_itself() {
    let ledger = Arc::default();
    let outer = budget(&ledger, 60_000);
    let _held = outer.lease(60 * MB).unwrap();
    let ask = |millis| {
        let budget = budget(&ledger, millis);
        (budget.in_turn(|| budget.lease(60 * MB).err(), Option::is_some), budget.share())
    };
    assert_eq!(ask(60_000), (Some(Stop::Memory), 100 * MB));
    let beside = std::thread::scope(|scope| scope.spawn(|| ask(20)).join().unwrap());
    assert_eq!(beside, (Some(Stop::Time), (100 * MB - UNLEASED) / 2));
}
