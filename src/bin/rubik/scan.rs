//! `rubik scan`, which reads a cube from pictures.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rubik::cube::words;
use rubik_scan::{Picture, Scanner, Sighting, find};
use serde_json::json;

use crate::args::Scan;
use crate::failure::{Failure, Stop};
use crate::net::Palette;
use crate::output::{self, print};
use crate::threads;

/// How many pictures without a cube are named. A film may have hundreds.
const MOST_NAMED: usize = 4;

pub fn run(arguments: &Scan) -> Result<(), Stop> {
    let files = &arguments.files;
    threads::start_pool(files.len(), 0)?;
    let sightings: Vec<Option<Sighting>> = files.par_iter().map(|path| look_at(path)).collect::<Result<_, _>>()?;
    let mut scanner = Scanner::default();
    sightings.iter().flatten().for_each(|sighting| scanner.add(sighting));

    let is_empty = |(_, sighting): &(_, &Option<Sighting>)| sighting.is_none() || !scanner.has_seen_cube();
    let empty: Vec<&PathBuf> = files.iter().zip(&sightings).filter(is_empty).map(|(path, _)| path).collect();
    let progress = scanner.progress();
    let (cube, scheme) = progress.cube().map_err(|error| {
        let names: Vec<String> = files.iter().map(|path| path.display().to_string()).collect();
        Failure::new(&names.join(" "), error).advise(!empty.is_empty(), &no_cube_in(&empty))
    })?;
    if !empty.is_empty() {
        output::note(&no_cube_in(&empty));
    }
    let colours: String = progress.colours.iter().flatten().map(|colour| colour.letter()).collect();
    print(&if arguments.json {
        output::json(&json!({ "cube": cube, "colours": colours }))
    } else {
        Palette { scheme, initials: true }.net(&cube.stickers())
    })
}

fn look_at(path: &Path) -> Result<Option<Sighting>, Stop> {
    let picture = Picture::open(path).map_err(|error| Stop::Message(format!("{} {error}.", path.display())))?;
    Ok(find(&picture))
}

fn no_cube_in(paths: &[&PathBuf]) -> String {
    let mut names: Vec<String> = paths.iter().take(MOST_NAMED).map(|path| path.display().to_string()).collect();
    names.extend((paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED)));
    format!("No cube was found in {}.", words::list(names))
}
