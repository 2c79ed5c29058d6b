//! A rough drawing of the faces seen so far, for the person to watch fill in. It plays no part in the reading.

use std::array;

use rubik_cube::scan::{Shade, edge_towards, name_centres, turned, usual_shade};
use rubik_cube::{Colour, Face, Sticker};

use crate::group::{Group, Looks};

/// Draws some faces where the usual scheme has their centres, with each sticker in its nearest colour.
pub(crate) fn sketch(looks: Looks<'_>, groups: &[&Group]) -> [Option<Colour>; Sticker::COUNT] {
    let clear = |group: &&Group| group.face.shades.into_iter().zip(group.face.trust).filter(|&(_, trust)| trust > 0.5);
    let palette = palette(&groups.iter().flat_map(clear).map(|(shade, _)| shade).collect::<Vec<_>>());
    let names = name_centres(&groups.iter().map(|group| group.face.shades[4]).collect::<Vec<_>>(), &palette);
    let (joints, face_of) = (looks.joints_between(groups), |side: usize| Face::ALL[names[side] as usize]);

    let mut colours = [None; Sticker::COUNT];
    for (side, Group { face, .. }) in groups.iter().enumerate() {
        let turn = joints.iter().find_map(|joint| {
            let end = joint.sides.iter().position(|&other| other == side)?;
            Some(joint.edges[end] + 4 - edge_towards(face_of(side), face_of(joint.sides[1 - end]))?)
        });
        let shown: [_; 9] = array::from_fn(|square| match turned(square, turn.unwrap_or(0)) {
            4 => Some(names[side]),
            square => (face.trust[square] > 0.2).then(|| Colour::ALL[nearest(&palette, face.shades[square]).0]),
        });
        colours[9 * face_of(side).index()..][..9].copy_from_slice(&shown);
    }
    colours
}

/// The usual colours, in the light that suits `shades` best and then drawn towards them by k-means.
fn palette(shades: &[Shade]) -> [Shade; 6] {
    let usual = Colour::ALL.map(usual_shade);
    let tints = (0..49).map(|step| Shade::new(0.0, (step % 7) as f32 - 3.0, (step / 7) as f32 - 3.0) * 1.5);
    let lights = tints.flat_map(|tint| [1.0, 0.75, 1.25].map(|contrast| (tint, contrast)));
    let judged = lights.map(|(tint, contrast): (Shade, f32)| {
        let palette = usual.map(|usual| usual * Shade::splat(contrast).with_x(1.0) + tint);
        let misses: f32 = shades.iter().map(|&shade| nearest(&palette, shade).1.min(8.0)).sum();
        (misses + 0.3 * tint.length_squared() + 8.0 * (contrast - 1.0).abs(), palette)
    });
    let lit = judged.min_by(|(one, _), (other, _)| one.total_cmp(other)).map_or(usual, |(_, palette)| palette);
    (0..3).fold(lit, |palette, _| {
        let mut sums = lit.map(|shade| (shade, 1.0));
        for &shade in shades {
            let (sum, count) = &mut sums[nearest(&palette, shade).0];
            (*sum, *count) = (*sum + shade, *count + 1.0);
        }
        sums.map(|(sum, count)| sum / count)
    })
}

/// The place of the nearest colour, whatever its brightness, and how far away it is.
fn nearest(palette: &[Shade; 6], shade: Shade) -> (usize, f32) {
    let distances = palette.iter().map(|colour| (shade - colour).with_x(0.0).length()).enumerate();
    distances.min_by(|(_, one), (_, other)| one.total_cmp(other)).unwrap_or_default()
}
