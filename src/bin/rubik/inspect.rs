//! `rubik show`, `check` and `verify`, which read a cube and do little more.

use rubik::cube::Move;
use rubik::cube::read::{self, Reading};
use serde_json::json;

use crate::args::{self, Inspect, Verify};
use crate::failure::{Failure, Stop};
use crate::given::{self, Given, Target};
use crate::output::{self, print};

pub fn show(arguments: &Inspect) -> Result<(), Stop> {
    let given = Given::from_source(&arguments.source)?;
    let cube = given.cube;
    print(&if arguments.json { output::json(&json!({ "cube": cube })) } else { given.palette().net(&cube.stickers()) })
}

pub fn check(arguments: &Inspect) -> Result<(), Stop> {
    let Given { cube, .. } = Given::from_source(&arguments.source)?;
    print(&if arguments.json { output::json(&json!({ "cube": cube, "legal": true })) } else { "legal\n".to_owned() })
}

pub fn verify(arguments: &Verify) -> Result<(), Stop> {
    let moves = args::quoted(&arguments.moves);
    let to = Target::new(arguments.to.as_deref(), &[&arguments.cube, moves])?;
    let (start, text) = (Given::from_argument(&arguments.cube)?, given::argument(moves)?);
    let moves = read::moves(&text).map_err(|error| Failure::new(&text, error).within("the moves"))?;
    let target = |end: &Reading| to.reached_from(end).map_err(|error| Failure::new(&start.text, error));
    let after = |moves: &[Move]| {
        let mut end = start.reading.clone();
        end.stickers = end.stickers.after_all(moves);
        end
    };
    let is_reached = |end: &Reading| target(end).map(|target| end.cube() == Ok(target));
    let (end, is_solving) = (after(&moves), target(&start.reading)?.is_solved());
    if is_reached(&end)? {
        return print(if is_solving { "solved\n" } else { "reached\n" });
    }
    let aim = if is_solving { "solve the cube" } else { "reach the target" };
    let left = end.stickers.named_by_centres().unwrap_or(end.stickers);
    let mut message = format!("These moves do not {aim}. They leave {left}.");
    if let Ok(niss) = read::niss(&text)
        && is_reached(&after(&niss))?
    {
        let niss: Vec<_> = niss.iter().map(Move::to_string).collect();
        message += " They do if the brackets are read as NISS, where they hold moves on the inverse cube. ";
        message += &format!("Written out, that is: {}", niss.join(" "));
    }
    Err(Stop::Message(message))
}
