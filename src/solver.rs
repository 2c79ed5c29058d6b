//! Solving from start to finish, in one call.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use rubik_cube::{Cube, Face, Method, Options, Solution, Turns};

use crate::tables::{self, LoadedTable, Table, Tables};
use crate::{Error, Listing, Search, Status, TableError, TimedSearch, engine};

/// Options, and the tables that they call for, ready for any number of cubes on any number of threads.
///
/// ```
/// use rubik::{Options, Solver};
///
/// let solver = Solver::new(&Options { max_length: Some(20), ..Options::default() })?;
/// for scramble in ["R U", "F2 D' L"] {
///     assert!(solver.solve(&scramble.parse()?)?.moves().len() <= 20);
/// }
/// # Ok::<(), rubik::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    options: Options,
    tables: Tables,
}

impl Solver {
    /// Builds in memory any table that the options call for. Nothing is read from disk or written to it.
    ///
    /// A large table, which [`Options::memory`] allows or the optimal method needs, lasts as long as the solver. The
    /// smaller one that another metric or five faces need is built once, and kept for the life of the process.
    ///
    /// # Errors
    /// If the method cannot honour an option, or the table does not fit in memory.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let is_large = options.memory.is_some() || options.method == Method::Optimal;
        Self::with_source(
            options,
            |table| if is_large { tables::build(table, drop) } else { tables::build_once(table) },
        )
    }

    /// Like [`Self::new`], but asks `source` for the table: to show the progress of [`tables::build`], say, or to
    /// keep the table in a cache folder.
    ///
    /// # Errors
    /// If the method cannot honour an option, or `source` fails.
    pub fn with_source(
        options: &Options,
        source: impl FnOnce(&'static Table) -> Result<LoadedTable, TableError>,
    ) -> Result<Self, Error> {
        engine::check(options)?;
        let mut tables = Tables::default();
        if let Some(table) = tables::helper(options) {
            tables.insert(tables::build_once(table)?);
        }
        if let Some(table) = tables::wanted(options) {
            tables.insert(source(table)?);
        }
        Ok(Self::with_tables(options, tables))
    }

    /// Uses the tables that the caller already has, and builds none.
    pub fn with_tables(options: &Options, tables: Tables) -> Self {
        Self { options: options.clone(), tables }
    }

    /// A solver with other options, such as another target, that shares this one's tables and builds none.
    pub fn with_options(&self, options: &Options) -> Self {
        Self::with_tables(options, self.tables.clone())
    }

    /// Solves one cube.
    ///
    /// # Errors
    /// If the options pass a limit, [`Options::max_length`] is unmet, or the network finds nothing.
    pub fn solve(&self, cube: &Cube) -> Result<Solution, Error> {
        self.solve_watched(cube, |_, _| ControlFlow::Continue(()))
    }

    /// Solves one cube, and shows `watch` the search and the time spent at least about every 20 ms. If `watch` breaks,
    /// the search ends as if its time had run out, with its best answer and its bound.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let solver = rubik::Solver::new(&rubik::Options { time: Some(60_000), ..Default::default() })?;
    /// let cube = rubik::Cube::random(&mut rubik::Rng::with_seed(1));
    /// let solution = solver.solve_watched(&cube, |search, _| match search.best() {
    ///     Some(_) => ControlFlow::Break(()),
    ///     None => ControlFlow::Continue(()),
    /// })?;
    /// assert!(cube.after_all(solution.moves()).is_solved());
    /// # Ok::<(), rubik::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_watched(
        &self,
        cube: &Cube,
        watch: impl FnMut(&Search, Duration) -> ControlFlow<()>,
    ) -> Result<Solution, Error> {
        self.answers_watched(cube, watch).map(|mut answers| answers.swap_remove(0))
    }

    /// The best [`Options::count`] answers that the method finds for one cube, cheapest first. There is at least one.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn answers(&self, cube: &Cube) -> Result<Vec<Solution>, Error> {
        self.answers_watched(cube, |_, _| ControlFlow::Continue(()))
    }

    /// Gives what [`Self::answers`] does, and is watched as [`Self::solve_watched`] is.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn answers_watched(
        &self,
        cube: &Cube,
        mut watch: impl FnMut(&Search, Duration) -> ControlFlow<()>,
    ) -> Result<Vec<Solution>, Error> {
        let mut timed = TimedSearch::new(&self.options, || Search::new(cube, &self.options, &self.tables))?;
        while timed.advance() == Status::Running && watch(timed.search(), timed.spent()).is_continue() {}
        timed.search().answers(timed.millis())
    }

    /// Lists every answer for one cube, cheapest first, with the tables that earlier cubes have left.
    ///
    /// # Errors
    /// If an option cannot be honoured, or the moves cannot reach the goal.
    pub fn search(&self, cube: &Cube) -> Result<Listing, Error> {
        self.search_on(cube, &[self.options.bottom])
    }

    /// The same on each of several faces, in one stream, which compares colours. The count is for each face.
    ///
    /// ```
    /// use rubik::cube::Face;
    ///
    /// let options = rubik::Options { goal: "cross".parse()?, count: Some(1), ..Default::default() };
    /// let mut crosses = rubik::Solver::new(&options)?.search_on(&"D R F".parse()?, &Face::ALL)?;
    /// assert_eq!(crosses.next().unwrap().to_string(), "z2 F' L'");
    /// assert_eq!(crosses.count(), 5);
    /// # Ok::<(), rubik::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an option cannot be honoured, or the moves cannot reach the goal on any of the faces.
    pub fn search_on(&self, cube: &Cube, bottoms: &[Face]) -> Result<Listing, Error> {
        Listing::new(cube, &self.options, bottoms, &self.tables)
    }
}

/// Solves one cube. For many cubes with a large table, make one [`Solver`], which builds it only once.
///
/// ```
/// let solution = rubik::solve(&"R U".parse()?, &rubik::Options::default())?;
/// assert_eq!(solution.to_string(), "U' R'");
/// # Ok::<(), rubik::Error>(())
/// ```
///
/// # Errors
/// As for [`Solver::new`] and [`Solver::solve`].
pub fn solve(cube: &Cube, options: &Options) -> Result<Solution, Error> {
    Solver::new(options)?.solve(cube)
}

/// A scramble of at most 21 turns that makes a uniformly random cube.
///
/// ```
/// let scramble = rubik::scramble(&mut rubik::Rng::with_seed(7));
/// assert_eq!(rubik::Cube::SOLVED.after_all(&scramble), rubik::Cube::random(&mut rubik::Rng::with_seed(7)));
/// ```
pub fn scramble(random: &mut Rng) -> Turns {
    scramble_to(&Cube::random(random))
}

/// A scramble of at most 21 turns that makes `cube`.
///
/// ```
/// let last_layer = "f2l".parse::<rubik::Goal>()?.random_cube(&mut rubik::Rng::with_seed(7));
/// assert_eq!(rubik::Cube::SOLVED.after_all(&rubik::scramble_to(&last_layer)), last_layer);
/// # Ok::<(), rubik::Error>(())
/// ```
pub fn scramble_to(cube: &Cube) -> Turns {
    // Any answer scrambles as well as any other, and one within 21 moves comes much sooner than one within 20.
    let options = Options { max_length: Some(21), ..Options::default() };
    solve(cube, &options).expect("every cube is within 20 moves of solved").moves().inverse()
}
