use super::Rating;
use super::definition::Definition;
use super::terms::TERMS;
use super::training::slide;
use crate::lanes::dispatch;
use crate::search::anytime::aims::Settle;
use crate::search::anytime::children::{Brood, Child, Origins};
use crate::search::anytime::grid::{AXES, Area, Grid, coordinates};
use crate::search::anytime::window::{Window, estimate, is_done, to_score};
use crate::tests::support::{Random, size};
use crate::{Metric, Move};

/// Random weights leave no term idle, and reach the ends of their range.
fn random_rating(random: &mut Random) -> Rating {
    Rating::new((0..TERMS.count).map(|_| random.below(256) as i8).collect())
}

/// The estimate of a board, its last move's outlook apart.
fn plain_estimate(rating: &Rating, definition: &Definition, tiles: usize, board: &[u8]) -> i32 {
    let mut total = 0;
    for (tile, &place) in board[..tiles].iter().enumerate() {
        // A window rounds a tile's cost in a cell after taking the blank's from it.
        let mut cost = 0.0;
        definition.single(tile, place, |share| cost += rating.sum(&[share]));
        definition.single(tiles, place, |share| cost -= rating.sum(&[share]));
        total += estimate(to_score(cost));
    }
    definition.joint(board, |share| total += rating.sum(&[share]) as i32);
    total
}

/// Walks at random through `area`, and holds every child on the way against the definition.
fn check_children(grid: &Grid, area: &Area, rating: &Rating, metric: Metric, random: &mut Random) {
    let window = &Window::new(grid, area, &Settle::all(grid, rating, 1.0), rating);
    let (definition, origins) = (Definition::new(grid, area), Origins::new(metric));
    let plain = |board: &[u8]| plain_estimate(rating, &definition, area.count() - 1, board);
    let (start, stride) = (plain(&window.start), window.start.len());
    let (mut parents, mut kept) = (None, vec![Child { score: window.score, ..Child::default() }]);
    let mut grids = vec![grid.clone()];
    for _ in 0..10 {
        let [(boards, children), scalar] = [false, true].map(|scalar| {
            let mut built = (vec![0; kept.len() * stride], Vec::new());
            let (parents, (boards, children)) = (Option::as_deref(&parents), &mut built);
            let brood = Brood { origins, parents, kept: &kept, first: 0, boards, children };
            dispatch((window, brood), scalar);
            built
        });
        assert_eq!((&boards, &children), (&scalar.0, &scalar.1));
        let mut after = Vec::new();
        for child in &children {
            let (parent, step, pushed) = origins.decode(child.origin);
            let (mut board, mut outlook) = (boards[parent * stride..][..stride].to_vec(), 0);
            (1..pushed).for_each(|_| slide(&mut board, step));
            definition.outlook(&board, step, |share| outlook += rating.sum(&[share]) as i32);
            slide(&mut board, step);
            assert_eq!(estimate(child.score), plain(&board) - start + outlook);
            let mut grid = grids[parent].clone();
            grid.play(&vec![Move::ALL[step]; pushed]);
            assert_eq!(is_done(child.score), grid.tiles_in(area).all(|(cell, tile)| cell == tile));
            after.push(grid);
        }
        let chosen = [(); 3].map(|()| random.below(children.len()));
        (kept, parents) = (chosen.map(|at| children[at]).to_vec(), Some(boards));
        grids = chosen.map(|at| after[at].clone()).to_vec();
    }
}

#[test]
fn children_are_scored_as_the_definition_says() {
    let mut random = Random::new(4);
    let mut sides: Vec<_> = (0..60).map(|_| [2 + random.below(7), 2 + random.below(7)]).collect();
    sides.extend([[15, 8], [8, 15], [14, 9], [11, 11], [15, 2], [13, 5]]);
    for (index, [width, height]) in sides.into_iter().enumerate() {
        let (rating, goal) = (random_rating(&mut random), random.arrangement(size(width, height)));
        let steps = random.below(40);
        for board in [random.walk(&goal, steps), random.board(&goal)] {
            let (grid, metric) =
                (Grid::new(&board, &goal), [Metric::Single, Metric::Multi][index % 2]);
            check_children(&grid, &grid.open, &rating, metric, &mut random);
        }
    }
}

#[test]
fn so_are_those_of_a_window_whose_tiles_belong_elsewhere() {
    let mut random = Random::new(5);
    for index in 0..60 {
        let (rating, goal) = (random_rating(&mut random), random.arrangement(size(9, 8)));
        let steps = [20, 200, 5000][index % 3];
        let grid = Grid::new(&random.walk(&goal, steps), &goal);
        let area = Area(AXES.map(|axis| {
            let (at, open) = (coordinates(grid.blank)[axis], &grid.open.0[axis]);
            at.saturating_sub(1 + random.below(3)).max(open.start)
                ..(at + 2 + random.below(3)).min(open.end)
        }));
        let metric = [Metric::Single, Metric::Multi][index % 2];
        check_children(&grid, &area, &rating, metric, &mut random);
    }
}
