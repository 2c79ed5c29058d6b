//! What the names in a table's header say about its columns.

use crate::read::tidy;

/// What a column's name promises, from the best sign of a cube to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// It always names a cube.
    Cube,
    /// It may name a cube, or else a brand, a place or a status.
    Vague,
    /// It names moves, which may solve a cube that another column holds.
    Algorithm,
    /// It names moves, which are most often the answer when another column could hold the cube.
    Moves,
    /// It is a usual name for something else.
    Other,
}

/// The words of which names are made.
const WORDS: [(Heading, &str); 5] = [
    (
        Heading::Cube,
        "facelet sticker scrambler scrambled scramble mélange melange mezcla mescolata mescolamento embaralhamento \
         mischung verdrehung barreja keverés sekoitus blandning karıştırma скрамбл 打乱公式 打乱 打亂 スクランブル 스크램블",
    ),
    (Heading::Vague, "cube input colour color state position setup würfel cubo kubus kostka estado état zustand stato"),
    (Heading::Algorithm, "algorithmus algorithme algorithm algoritmo algo alg formula алгоритм 公式"),
    (Heading::Moves, "movement move sequence züge mouvement movimiento mosse"),
    (
        Heading::Other,
        "solution answer solved solución solucion solução soluzione lösung oplossing решение 解法 name nombre nome nom \
         note number nr no id index time date comment case length penalty zeit datum temps tiempo tempo fecha",
    ),
];

/// The words that may go with those and change nothing.
const FILLERS: &str = "string text notation starting start initial wca s";

/// The names of columns that may say which puzzle a row is for.
const PUZZLES: [&str; 9] =
    ["puzzle", "puzzletype", "puzzleid", "event", "eventid", "category", "cube", "cubetype", "type"];

impl Heading {
    /// The promise of a name that is made of known words, in any case and spacing: “Scrambles”, “cubeState”.
    pub fn of(name: &str) -> Option<Self> {
        let letters = letters(name);
        if letters.is_empty() {
            return (name == "#").then_some(Self::Other);
        }
        let (mut rest, mut found) = (&*letters, Vec::new());
        while !rest.is_empty() {
            let known = WORDS.iter().map(|&(heading, words)| (Some(heading), words)).chain([(None, FILLERS)]);
            let known = known.flat_map(|(heading, words)| words.split(' ').map(move |word| (heading, word)));
            let (heading, word) =
                known.filter(|(_, word)| rest.starts_with(word)).max_by_key(|(_, word)| word.len())?;
            found.extend(heading);
            rest = &rest[word.len()..];
        }
        // A scramble's number is no scramble, and a solution's moves are no cube.
        if found.contains(&Self::Other) { Some(Self::Other) } else { found.into_iter().min() }
    }
}

pub fn names_puzzle(name: &str) -> bool {
    PUZZLES.contains(&&*letters(name))
}

/// The letters of a name before any unit in brackets, in lower case.
fn letters(name: &str) -> String {
    const LONGEST: usize = 60;
    let before_unit = name.chars().take(LONGEST).filter_map(tidy::plain).take_while(|&character| character != '(');
    before_unit.filter(|character| character.is_alphabetic()).flat_map(char::to_lowercase).collect()
}
