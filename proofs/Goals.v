(** The part of the shipped program that replays an answer to a goal. *)

From Coq Require Import List Bool.
From Rubik Require Import Specification Grid Sift.
Import ListNotations.

(** The 24 ways to hold the cube: each face brought to the top, and then each amount of turning about the top. *)
Definition ways_to_hold : list (list face) :=
  flat_map (fun tilt => map (fun turns => tilt ++ repeat U turns) [0; 1; 2; 3]) [[]; [R]; [R; R]; [L]; [F]; [B]].

Definition hold_table (rotations : list face) : grid cell := tabulate (fun i => held cell_of rotations (sticker_in i)).

Definition holds : list (grid cell) := Eval vm_compute in map hold_table ways_to_hold.

(** The goal's symbols on the solved cube, and on the cube that is to be solved. *)
Record restickered := Restickered { at_home : grid sticker; scrambled : grid sticker }.

Definition same_colours (first second : grid face) : bool :=
  forallb (fun i => face_beq (get first i) (get second i)) cells.

Definition resticker (g : sticker -> sticker) (c : cube) (scramble : list move) : option restickered :=
  let symbols := tabulate (fun i => g (sticker_in i)) in
  if same_colours (colours_of c) (replay home_colours scramble)
  then Some (Restickered symbols (replay symbols scramble))
  else None.

Definition looks_like (wanted shown : grid sticker) (last : list move) : bool :=
  existsb (fun hold => forallb (fun i => same_sticker (get shown (get hold (origin last i))) (get wanted i)) cells) holds.

Definition reaches (start : restickered) (free candidate : list move) : bool :=
  let shown := replay (scrambled start) candidate in
  looks_like (at_home start) shown [] || existsb (fun m => looks_like (at_home start) shown [m]) free.
