//! Gives each alike or free tile a home of its own, so that the tiles have little way to go.

use parlour_base::sorting;

use crate::model::fitted_goal::FittedGoal;
use crate::model::loose_goal::{Kind, LooseGoal};
use crate::{Board, Size};

/// Up to this many tiles of a kind, every pair is asked whether it should swap homes.
const MOST_TO_SWAP: usize = 400;
const MOST_SWEEPS: usize = 8;
/// Parity is mended by swapping two tiles that are at most this far apart in their list.
const NEIGHBOURS: usize = 16;

/// The cell of a tile, and the home that it is given.
type Trip = (usize, Option<usize>);

/// An arrangement that meets `goal`, and that `board` can reach. Its frame is not a track.
pub(super) fn arrangement(goal: &LooseGoal, board: &Board) -> Board {
    let (size, cells) = (goal.size, board.cells_by_tile());
    let blank = goal.blank().unwrap_or_else(|| resting_place(goal));
    let (mut groups, mut free) = (Vec::new(), Vec::new());
    for Kind { tiles, homes } in &goal.kinds[1..] {
        let held = tiles.iter().map(|&tile| cells[usize::from(tile)]).collect();
        let trips = assign(size, held, homes.clone());
        free.extend(trips.iter().filter(|trip| trip.1.is_none()).map(|trip| trip.0));
        groups.push(trips);
    }
    let open = assign(size, free, goal.open_cells().filter(|&cell| cell != blank).collect());
    let mut homes = vec![blank; size.cells()];
    for (cell, home) in groups.iter().flatten().chain(&open) {
        homes[*cell] = home.unwrap_or(blank);
    }
    let arranged = |homes: &[usize]| {
        let mut tiles = vec![0; homes.len()];
        homes.iter().zip(board.tiles()).for_each(|(&home, &tile)| tiles[home] = tile);
        board.with_tiles(tiles)
    };
    let reaches = |arrangement: &Board| FittedGoal::from(arrangement).is_reachable(board);
    if reaches(&arranged(&homes)) {
        return arranged(&homes);
    }
    // A swap among the cells that don't count may never have to be played.
    let groups = if open.len() > 1 { vec![open] } else { groups };
    match cheapest_swap(size, &groups, &homes) {
        Some((one, other)) => homes.swap(one, other),
        // What is left is one free tile, and a free blank that must take its cell.
        None => {
            let free = |cell: &usize| *cell != board.blank() && !goal.counts(homes[*cell]);
            let cell = (0..size.cells()).find(free).expect("the board is solvable");
            homes.swap(cell, board.blank());
        }
    }
    arranged(&homes)
}

/// The open cell that is farthest from those that count. They are then the first to be filled.
fn resting_place(goal: &LooseGoal) -> usize {
    let middle = middle(goal.size, goal.kinds.iter().flat_map(|kind| &kind.homes));
    let farthest = goal.open_cells().max_by_key(|&cell| goal.size.distance(cell, middle));
    farthest.expect("a free blank has a cell")
}

fn middle<'a>(size: Size, cells: impl Iterator<Item = &'a usize>) -> usize {
    let add = |[count, rows, columns]: [usize; 3], cell: &usize| {
        [count + 1, rows + cell / size.width(), columns + cell % size.width()]
    };
    let [count, rows, columns] = cells.fold([0; 3], add);
    rows / count.max(1) * size.width() + columns / count.max(1)
}

/// Squared, so that many tiles go a short way sooner than one goes far.
fn cost(size: Size, (cell, home): Trip) -> i64 {
    let (width, home) = (size.width(), home.unwrap_or(cell));
    let offsets = [(cell / width).abs_diff(home / width), (cell % width).abs_diff(home % width)];
    (offsets[0].pow(2) + offsets[1].pow(2)) as i64
}

/// What the cost rises by if two tiles swap homes.
fn swap_cost(size: Size, one: Trip, other: Trip) -> i64 {
    cost(size, (one.0, other.1)) + cost(size, (other.0, one.1))
        - cost(size, one)
        - cost(size, other)
}

/// Shares `homes`, which are in reading order, among at least as many tiles in `cells`.
fn assign(size: Size, mut cells: Vec<usize>, mut homes: Vec<usize>) -> Vec<Trip> {
    let middle = middle(size, homes.iter());
    sorting::sort_by_key(&mut cells, |&cell| {
        (homes.binary_search(&cell).is_err(), size.distance(cell, middle))
    });
    bisect(size.width(), &mut cells[..homes.len()], &mut homes);
    let homes = homes.into_iter().map(Some).chain(std::iter::repeat(None));
    let mut trips: Vec<Trip> = cells.into_iter().zip(homes).collect();
    for _ in 0..if trips.len() <= MOST_TO_SWAP { MOST_SWEEPS } else { 0 } {
        let mut is_settled = true;
        for (one, other) in (0..trips.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            if swap_cost(size, trips[one], trips[other]) < 0 {
                (trips[one].1, trips[other].1) = (trips[other].1, trips[one].1);
                is_settled = false;
            }
        }
        if is_settled {
            break;
        }
    }
    trips
}

/// Lines `cells` up with `homes`, by halving both across the homes' longer side again and again.
fn bisect(width: usize, cells: &mut [usize], homes: &mut [usize]) {
    if homes.len() < 2 {
        return;
    }
    let extent = |line: &dyn Fn(&usize) -> usize| {
        homes.iter().map(line).max().unwrap_or(0) - homes.iter().map(line).min().unwrap_or(0)
    };
    let is_wide = extent(&|home| home % width) > extent(&|home| home / width);
    let half = homes.len() / 2;
    for list in [&mut *cells, &mut *homes] {
        list.select_nth_unstable_by_key(half, |&at| (if is_wide { at % width } else { 0 }, at));
    }
    bisect(width, &mut cells[..half], &mut homes[..half]);
    bisect(width, &mut cells[half..], &mut homes[half..]);
}

/// The cells of the two tiles of one group that lose least by swapping `homes`.
fn cheapest_swap(size: Size, groups: &[Vec<Trip>], homes: &[usize]) -> Option<(usize, usize)> {
    let pairs = groups.iter().flat_map(|trips| {
        (0..trips.len()).flat_map(move |one| {
            (one.saturating_sub(NEIGHBOURS)..one).map(move |other| (trips[one].0, trips[other].0))
        })
    });
    let trip = |cell: usize| (cell, Some(homes[cell]));
    pairs.min_by_key(|&(one, other)| swap_cost(size, trip(one), trip(other)))
}
