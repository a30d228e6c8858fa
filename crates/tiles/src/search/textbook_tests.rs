use super::idastar;
use crate::heuristic::LinearConflict;
use crate::testing::*;
#[test]
fn ida() {
    for goal in goals(size(3, 3)) {
        let oracle = Oracle::new(&goal, crate::Metric::Single);
        for (b, d) in oracle.sample(300) {
            let m = with_task(&b, &goal, &Default::default(), |t| {
                idastar::solve(t, &LinearConflict::new(&goal))
            })
            .outcome;
            assert_eq!(m.lower_bound, d);
            assert_solves(&b, &goal, m.moves.as_ref().unwrap());
            assert_eq!(m.moves.unwrap().len(), d);
        }
    }
}
