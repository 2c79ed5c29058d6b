//! The six faces as they are gathered, and the turns of the cube that bring each to the camera.

use rubik_cube::scan::{Side, look_alike};
use rubik_cube::{Face, Layers, Move, Sticker, Turn};

/// One turn of the whole cube, as the camera sees it.
pub struct Step {
    /// The rotation, as quarter turns around a face.
    rotation: Option<Turn>,
    /// The style sheet's name for its picture.
    pub picture: &'static str,
    pub words: &'static str,
}

const SIDEWAYS: Step = Step { rotation: Some(Turn::new(Face::U, 1)), picture: "sideways", words: "" };
const STEPS: [Step; 6] = [
    Step { rotation: None, picture: "none", words: "Show the camera any face of the cube." },
    Step { words: "Turn the whole cube sideways to the next face.", ..SIDEWAYS },
    Step { words: "Turn it the same way again.", ..SIDEWAYS },
    Step { words: "And once more, to the last side.", ..SIDEWAYS },
    Step { rotation: Some(Turn::new(Face::R, 3)), picture: "tip", words: "Tip the top towards the camera." },
    Step { rotation: Some(Turn::new(Face::R, 2)), picture: "over", words: "Turn it right over, to show the bottom." },
];
const RETAKE: Step = Step { rotation: None, picture: "none", words: "Show the face that is missing." };

/// The faces, in the order of the steps.
#[derive(Default)]
pub struct Faces {
    pub sides: [Option<Side>; 6],
    /// Whether the person follows the steps in a mirror image, and so turns the other way.
    pub mirrored: bool,
}

impl Faces {
    pub fn count(&self) -> usize {
        self.sides.iter().flatten().count()
    }

    /// The place that the next face goes in.
    pub fn next(&self) -> Option<usize> {
        self.sides.iter().position(Option::is_none)
    }

    /// How to bring the next face to the camera.
    pub fn step(&self) -> &'static Step {
        self.next().filter(|&next| next == self.count()).map_or(&RETAKE, |next| &STEPS[next])
    }

    /// Puts a face in the first free place, if there is one.
    pub fn add(&mut self, side: Side) -> Option<usize> {
        self.next().inspect(|&place| self.sides[place] = Some(side))
    }

    /// The first place that seems to hold this face.
    pub fn place_of(&self, side: &Side) -> Option<usize> {
        self.sides.iter().position(|held| held.as_ref().is_some_and(|held| look_alike(held, side)))
    }

    /// Two places that seem to hold the same face.
    pub fn repeat(&self) -> Option<(usize, usize)> {
        (0..6).find_map(|place| Some((self.place_of(self.sides[place].as_ref()?).filter(|&at| at < place)?, place)))
    }

    /// All six, where they are on the cube if the steps were followed. This only decides between cubes that fit
    /// equally well.
    pub fn on_cube(&self) -> Option<[Side; 6]> {
        let mut cube = [Side::default(); 6];
        let mut moved: Vec<Sticker> = Sticker::all().collect();
        for (step, side) in STEPS.iter().zip(self.sides) {
            let side = side?;
            let is_reversed = |turn: Turn| self.mirrored && turn.face() == Face::U;
            let rotation = step.rotation.map(|turn| if is_reversed(turn) { turn.inverse() } else { turn });
            for (colour, sticker) in cube.as_flattened_mut().iter_mut().zip(&mut moved) {
                *sticker = rotation.map_or(*sticker, |turn| sticker.after(Move { turn, layers: Layers::All }));
                if sticker.face() == Face::F {
                    *colour = side[sticker.index() % 9];
                }
            }
        }
        Some(cube)
    }
}
