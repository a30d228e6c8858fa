//! What a pool holds under its lock: the order of its jobs, and the bounds on its memory.

use std::collections::VecDeque;
use std::io;

use super::{Answers, Feed, Report, Stage};

/// A stream's feeder rests while this much input is waiting.
pub(super) const WAITING_BYTES: usize = 1 << 14;
/// A stream's workers rest while this much output, for each of them, waits behind a slow job.
pub(super) const EARLY_BYTES: usize = 1 << 20;
/// A stream's output is worth collecting when there is this much.
const CHUNK_BYTES: usize = 1 << 16;
/// A stream's workers rest while this much output is uncollected.
pub(super) const READY_BYTES: usize = 4 * CHUNK_BYTES;

pub(super) struct State<J, T> {
    feed: Feed,
    threads: usize,
    hired: usize,
    waiting: VecDeque<(J, usize)>,
    waiting_bytes: usize,
    /// A place for each job from the first unanswered one to the last that was begun.
    places: VecDeque<Place<T>>,
    /// The jobs before the first place.
    passed: u64,
    pub running: usize,
    early_bytes: usize,
    ready: T,
    answered: u64,
    answered_bytes: u64,
    pub is_closed: bool,
    pub is_stopped: bool,
}

enum Place<T> {
    Running,
    Early(T),
    Panicked,
}

/// What a worker hands in with a job's answer.
pub(super) struct Ticket {
    position: u64,
    bytes: usize,
}

impl<J, T: Answers> State<J, T> {
    pub fn new(threads: usize, feed: Feed) -> Self {
        Self {
            feed,
            threads: threads.max(1),
            hired: 0,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            places: VecDeque::new(),
            passed: 0,
            running: 0,
            early_bytes: 0,
            ready: T::default(),
            answered: 0,
            answered_bytes: 0,
            is_closed: false,
            is_stopped: false,
        }
    }

    pub fn add(&mut self, jobs: impl IntoIterator<Item = (J, usize)>) {
        if !self.is_stopped {
            let jobs = jobs.into_iter().inspect(|(_, bytes)| self.waiting_bytes += bytes);
            self.waiting.extend(jobs);
        }
    }

    /// Starts a worker for each job that lacks one. After a refusal, those there are must do.
    pub fn hire(&mut self, mut start: impl FnMut() -> io::Result<()>) -> io::Result<()> {
        while self.hired < self.threads.min(self.waiting.len() + self.running) {
            match start() {
                Ok(()) => self.hired += 1,
                Err(error) if self.hired == 0 => return Err(error),
                Err(_) => self.threads = self.hired,
            }
        }
        Ok(())
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
        self.waiting.clear();
        self.waiting_bytes = 0;
    }

    /// Takes the next job. Call it only if one [can begin](Self::can_begin).
    pub fn begin(&mut self) -> (J, Ticket) {
        let (job, bytes) = self.waiting.pop_front().expect("a job is waiting");
        self.waiting_bytes -= bytes;
        let position = self.passed + self.places.len() as u64;
        self.places.push_back(Place::Running);
        self.running += 1;
        (job, Ticket { position, bytes })
    }

    /// Moves `answer` to its place, and leaves its buffer for the next.
    pub fn accept(&mut self, ticket: Ticket, answer: &mut T) {
        self.running -= 1;
        self.answered += 1;
        self.answered_bytes += ticket.bytes as u64;
        if ticket.position != self.passed {
            self.early_bytes += answer.bytes();
            let mut early = T::default();
            early.append(answer);
            *self.place(&ticket) = Place::Early(early);
            return;
        }
        self.ready.append(answer);
        loop {
            self.places.pop_front();
            self.passed += 1;
            let Some(Place::Early(early)) = self.places.front_mut() else { return };
            self.early_bytes -= early.bytes();
            self.ready.append(early);
        }
    }

    /// Marks a job that panicked, so that nobody waits for its answer.
    pub fn abandon(&mut self, ticket: Ticket) {
        self.running -= 1;
        *self.place(&ticket) = Place::Panicked;
    }

    fn place(&mut self, ticket: &Ticket) -> &mut Place<T> {
        &mut self.places[(ticket.position - self.passed) as usize]
    }

    pub fn collect(&mut self, empty: &mut T) -> Report {
        std::mem::swap(empty, &mut self.ready);
        let Self { running, answered, answered_bytes, .. } = *self;
        Report { stage: self.stage(), running, answered, answered_bytes }
    }

    fn stage(&self) -> Stage {
        match self.places.front() {
            Some(Place::Panicked) => Stage::Panicked,
            None if self.is_exhausted() => Stage::Finished,
            _ => Stage::Working,
        }
    }

    /// Whether no job will ever begin.
    pub fn is_exhausted(&self) -> bool {
        self.is_stopped || (self.is_closed && self.waiting.is_empty())
    }

    pub fn can_begin(&self) -> bool {
        !self.waiting.is_empty() && !self.is_backed_up()
    }

    pub fn has_one_job(&self) -> bool {
        let expects_more = self.feed == Feed::OnDemand && !self.is_closed;
        self.running == 1 && self.waiting.is_empty() && !expects_more
    }

    pub fn has_enough_jobs(&self) -> bool {
        self.feed == Feed::Stream
            && self.waiting_bytes >= WAITING_BYTES
            && self.waiting.len() >= self.threads
    }

    /// However long the answers are, each worker may be one ahead of a slow job.
    pub fn is_backed_up(&self) -> bool {
        let is_far_ahead = self.early_bytes >= self.threads * EARLY_BYTES
            && self.places.len() - self.running > self.threads;
        self.feed == Feed::Stream && (self.ready.bytes() >= READY_BYTES || is_far_ahead)
    }

    pub fn has_chunk(&self) -> bool {
        self.feed == Feed::Stream && self.ready.bytes() >= CHUNK_BYTES
    }

    pub fn is_worth_collecting(&self) -> bool {
        let is_stalled = self.ready.bytes() > 0 && !self.can_begin();
        is_stalled || self.has_chunk() || self.stage() != Stage::Working
    }
}
