//! Ranks the fits. Much that isn't the board matches the solved picture too.

use super::fit::{Fit, Misfit};

/// A fit, how clearly its grid shows, and its misfit.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub fit: Fit<'a>,
    pub clarity: f32,
    pub misfit: Misfit,
    /// 1, or more for a board that is unlike real ones.
    pub oddness: f32,
    /// 1, or more if the piece that is left out isn't the last.
    rarity: f32,
}

impl<'a> Candidate<'a> {
    pub fn rough(fit: Fit<'a>, clarity: f32) -> Self {
        Self { fit, clarity, misfit: fit.rough_misfit(), oddness: oddness(&fit), rarity: 1.0 }
    }

    fn paired(fit: Fit<'a>, clarity: f32) -> Self {
        let pairing = fit.pair();
        let rarity = if pairing.missing == fit.grids[0].cells() - 1 { 1.0 } else { 1.5 };
        Self { fit, clarity, misfit: pairing.misfit, oddness: oddness(&fit), rarity }
    }

    pub fn refined(mut self, steps: &[f32]) -> Self {
        if !steps.is_empty() {
            self.fit.refine(&self.fit.pair().pairs, steps);
        }
        Self::paired(self.fit, self.clarity)
    }

    /// The same without its stray sides, if it has any.
    pub fn trimmed(self) -> Option<Self> {
        let trim = |fit: &Fit<'a>| {
            fit.stray_side()
                .map(|side| Fit { grids: fit.grids.map(|grid| grid.without(side)), ..*fit })
        };
        let fit = std::iter::successors(trim(&self.fit), trim).last()?;
        Some(Self::paired(fit, fit.sheets[0].edges.clarity(&fit.grids[0]).max(self.clarity)))
    }

    /// How much speaks against this being the board.
    pub fn fault(&self) -> f32 {
        // A preview of the solved picture, or a panel that both pictures show, matches as it stands.
        let Misfit { paired, in_place } = self.misfit;
        let idleness = ((paired + 0.005) / (in_place + 0.005)).min(1.0);
        // The quarters of the right pieces match as well as they do, but lack lines between them.
        let clarity = self.clarity.max(0.0) + 0.15;
        // A small patch matches by chance more easily.
        let extent = (self.fit.grids[0].area() * self.fit.grids[1].area()).powf(0.15);
        (paired + 0.01 + 0.2 * idleness) * self.oddness * self.rarity / clarity / extent
    }

    /// Where rows are still in order, or plain, a part of the board matches as well as all of it.
    pub fn is_part_of(&self, whole: &Self, allowance: f32) -> bool {
        self.fit.grids[0].is_part_of(&whole.fit.grids[0])
            && whole.oddness < 1.2 * self.oddness
            && whole.clarity > 0.3 * self.clarity
            && whole.fault() < allowance * self.fault()
    }

    /// So do the halves of its pieces.
    fn divides(&self, whole: &Self) -> bool {
        self.fit.grids[0].divides(&whole.fit.grids[0])
            && whole.misfit.paired < 2.0 * self.misfit.paired + 0.01
    }

    pub fn repeats(&self, other: &Self, slack: f32) -> bool {
        (0..2).all(|at| self.fit.grids[at].is_like(&other.fit.grids[at], slack))
    }
}

fn oddness(fit: &Fit) -> f32 {
    fit.grids[0].elongation() * if fit.stray_side().is_some() { 3.0 } else { 1.0 }
}

/// Those that are neither a part of another, nor another cut more finely.
pub fn wholes<'a>(candidates: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
    let is_whole = |each: &&Candidate| {
        !candidates.iter().any(|other| each.is_part_of(other, 1.7) || each.divides(other))
    };
    candidates.iter().filter(is_whole).copied().collect()
}
