use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use super::state::{EARLY_BYTES, READY_BYTES, WAITING_BYTES};
use super::*;

const FEEDS: [Feed; 2] = [Feed::Stream, Feed::OnDemand];
/// So long that a wake-up which goes missing shows as a test that hangs.
const NEVER: Duration = Duration::from_secs(3600);

fn pool<T: Send + 'static>(
    threads: usize,
    feed: Feed,
    work: impl Fn(usize, bool) -> Vec<T> + Send + Sync + 'static,
) -> Pool<usize, Vec<T>> {
    Pool::new(threads, feed, move |job, is_alone, answer: &mut Vec<T>| {
        answer.extend(work(job, is_alone));
        ControlFlow::Continue(())
    })
}

fn jobs(range: std::ops::Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    range.map(|job| (job, 8))
}

fn next<T>(pool: &Pool<usize, Vec<T>>) -> (Vec<T>, Report) {
    let mut answers = Vec::new();
    pool.wait_for_answers(NEVER);
    let report = pool.collect(&mut answers);
    (answers, report)
}

fn rest<T>(pool: &Pool<usize, Vec<T>>) -> (Vec<T>, Stage) {
    let mut all = Vec::new();
    loop {
        let (answers, report) = next(pool);
        all.extend(answers);
        if report.stage != Stage::Working {
            return (all, report.stage);
        }
    }
}

fn until(is_done: impl Fn() -> bool) {
    while !is_done() {
        thread::sleep(Duration::from_micros(200));
    }
}

/// Waits until no worker can begin a job and only `running` are at one, and counts the answers.
fn answered_at_rest<T>(pool: &Pool<usize, Vec<T>>, running: usize, begun: &AtomicUsize) -> usize {
    loop {
        let state = pool.0.lock();
        if !state.can_begin() && state.running == running && begun.load(SeqCst) >= running {
            return begun.load(SeqCst) - running;
        }
        drop(state);
        thread::yield_now();
    }
}

#[test]
fn answers_of_any_length_come_in_order() {
    let answer = |job| vec![job; job % 4];
    for (threads, feed) in [1, 2, 7].into_iter().flat_map(|count| FEEDS.map(|feed| (count, feed))) {
        let pool = pool(threads, feed, move |job, _| answer(job));
        thread::scope(|scope| {
            scope.spawn(|| {
                for group in 0..100 {
                    pool.add(jobs(group * 500..(group + 1) * 500), group == 99).unwrap();
                    assert!(pool.wait_for_room());
                }
            });
            assert_eq!(rest(&pool), ((0..50_000).flat_map(answer).collect(), Stage::Finished));
        });
        let report = next(&pool).1;
        assert_eq!((report.answered, report.answered_bytes, report.running), (50_000, 400_000, 0));
    }
}

#[test]
fn no_job_waits_behind_a_hard_one() {
    for feed in FEEDS {
        let answered = AtomicUsize::new(0);
        let pool = pool(2, feed, move |job, _| {
            until(|| job > 0 || answered.load(SeqCst) == 4999);
            answered.fetch_add(1, SeqCst);
            vec![job]
        });
        pool.add(jobs(0..5000), true).unwrap();
        assert_eq!(rest(&pool).0, Vec::from_iter(0..5000));
    }
}

#[test]
fn a_stream_holds_a_bounded_amount_behind_a_hard_job_or_a_slow_collector() {
    const BYTES: usize = 1 << 12;
    for (hard, bound) in [(1, 3 * EARLY_BYTES), (0, READY_BYTES + 3 * EARLY_BYTES)] {
        let shared = Arc::new((AtomicUsize::new(0), AtomicBool::new(false)));
        let (seen, (begun, is_released)) = (Arc::clone(&shared), &*shared);
        let pool = pool(3, Feed::Stream, move |job, _| {
            seen.0.fetch_add(1, SeqCst);
            until(|| job >= hard || seen.1.load(SeqCst));
            vec![job as u8; BYTES]
        });
        pool.add(jobs(0..2000), true).unwrap();
        assert!(answered_at_rest(&pool, hard, begun) <= bound / BYTES + 3);
        is_released.store(true, SeqCst);
        let firsts: Vec<u8> = rest(&pool).0.into_iter().step_by(BYTES).collect();
        assert_eq!(firsts, Vec::from_iter((0..2000).map(|job| job as u8)));
    }
}

#[test]
fn a_stream_s_feeder_rests_until_the_pool_stops() {
    let pool = pool(1, Feed::Stream, |_, _| vec![0_u8; READY_BYTES]);
    thread::scope(|scope| {
        let feeder = scope.spawn(|| {
            let feed = |_: &usize| pool.add(jobs(0..1), false).is_ok() && pool.wait_for_room();
            (0..1_000_000).take_while(feed).count()
        });
        until(|| pool.0.lock().has_enough_jobs());
        pool.stop();
        assert!(feeder.join().unwrap() <= WAITING_BYTES / 8 + 2);
    });
}

#[test]
fn a_job_is_alone_only_if_no_other_is_at_hand() {
    for (feed, is_first_alone) in [(Feed::Stream, true), (Feed::OnDemand, false)] {
        let pool = pool(4, feed, |_, is_alone| vec![is_alone]);
        pool.add(jobs(0..1), false).unwrap();
        assert_eq!(next(&pool).0, [is_first_alone]);
        pool.add(jobs(1..2), true).unwrap();
        assert_eq!(rest(&pool).0, [true]);

        let both = std::sync::Barrier::new(2);
        let pool = self::pool(4, feed, move |_, is_alone| {
            both.wait();
            vec![is_alone]
        });
        pool.add(jobs(0..2), true).unwrap();
        assert_eq!(rest(&pool).0, [false, false]);
    }
}

#[test]
fn a_panic_ends_the_pool_in_its_turn() {
    let pool = pool(3, Feed::Stream, |job, _| {
        assert_ne!(job, 40, "on purpose");
        vec![job]
    });
    pool.add(jobs(0..100), false).unwrap();
    assert_eq!(rest(&pool), (Vec::from_iter(0..40), Stage::Panicked));
    assert!(!pool.wait_for_room());
}

#[test]
fn a_job_that_breaks_is_the_last_to_begin() {
    let pool = Pool::new(1, Feed::Stream, |job, _, answer: &mut Vec<_>| {
        answer.push(job);
        if job == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    pool.add(jobs(0..9), false).unwrap();
    assert_eq!(rest(&pool), (vec![0, 1, 2], Stage::Finished));
}

#[test]
fn dropping_a_pool_ends_its_threads() {
    let pool = pool(3, Feed::OnDemand, |job, _| vec![job]);
    pool.add(jobs(0..9), false).unwrap();
    let held = Arc::downgrade(&pool.0);
    assert_eq!(held.strong_count(), 4);
    drop(pool);
    until(|| held.strong_count() == 0);
}

#[test]
fn one_thread_is_enough_but_none_is_an_error() {
    for granted in [0, 1] {
        let mut state = State::<usize, Vec<u8>>::new(8, Feed::Stream);
        state.add(jobs(0..9));
        let mut asked = 0;
        let hired = state.hire(|| {
            asked += 1;
            if asked > granted { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(()) }
        });
        assert_eq!((hired.is_ok(), asked), (granted == 1, granted + 1));
    }
}
