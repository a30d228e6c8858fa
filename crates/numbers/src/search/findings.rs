//! What the search of one hand gives.

use super::meter::Stop;
use crate::model::Number;

#[derive(Default)]
pub(crate) struct Findings {
    pub best: Option<String>,
    /// Filled only when asked for.
    pub distinct: Vec<String>,
    pub closest: Option<(Number, String)>,
    /// What cut the search for solutions short. If nothing did, having none is a proof.
    pub stop: Option<Stop>,
    /// What cut the search for the closest value short.
    pub closest_stop: Option<Stop>,
}
