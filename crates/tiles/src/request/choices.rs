//! The options that are chosen by name.

use parlour_base::choice;

use crate::Error;

choice! {
    /// The search to run.
    #[derive(Default)]
    Algorithm, "algorithm", Error {
        /// The fastest search for the board.
        #[default]
        Auto = "auto",
        /// Textbook A*, which keeps every board that it meets in memory.
        AStar = "astar",
        /// Textbook iterative-deepening A*.
        IdaStar = "idastar",
        /// Breadth-first search, which uses no heuristic.
        Bfs = "bfs",
        /// Greedy best-first search, which follows the heuristic alone and proves nothing.
        Greedy = "greedy",
    }
}

choice! {
    /// The estimate of the moves left that guides a search.
    #[derive(Default)]
    Heuristic, "heuristic", Error {
        /// The one that repays its cost on this board.
        #[default]
        Auto = "auto",
        /// The sum of each tile's distance from its goal cell.
        Manhattan = "manhattan",
        /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
        LinearConflict = "linear-conflict",
        /// Tables of the exact moves that groups of tiles need.
        Patterns = "patterns",
        /// The number of tiles that are out of place.
        Misplaced = "misplaced",
    }
}

impl Heuristic {
    /// Whether it counts single-tile moves without a table.
    pub(crate) fn counts_tiles(self) -> bool {
        matches!(self, Self::Misplaced | Self::Manhattan | Self::LinearConflict)
    }
}

choice! {
    /// How much the search must prove.
    #[derive(Default)]
    Effort, "effort", Error {
        /// A shortest solution for a small board, and the best within a few seconds for a big one.
        #[default]
        Auto = "auto",
        /// A solution proved shortest, or none.
        Optimal = "optimal",
        /// The best solution found in the time limit.
        Fast = "fast",
    }
}

choice! {
    /// How moves are written.
    #[derive(Default)]
    Notation, "notation", Error {
        /// `U`, `D`, `L` and `R` name the direction in which the tile slides.
        #[default]
        Tile = "tile",
        /// `U`, `D`, `L` and `R` name the direction in which the blank travels.
        Blank = "blank",
        /// The numbers of the tiles that slide.
        Numbers = "numbers",
    }
}
