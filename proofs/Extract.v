(** Audits the assumptions, and writes the program as JSON for generate/ to print as Rust. *)

From Coq Require Import Extraction.
From Rubik Require Import Specification Goals Guarantees.

Definition guarantees :
  every_sticker_has_a_source /\ sound certify /\ complete certify
  /\ refuses_exactly_the_unsolvable certify /\ keeps_a_right_candidate certify
  /\ every_sticker_has_a_rotation_source /\ sound_for_goals restickered resticker reaches :=
  conj moves_are_well_defined (conj certify_is_sound (conj certify_is_complete
    (conj certify_refuses_exactly_the_unsolvable (conj certify_keeps_a_right_candidate
    (conj rotations_are_well_defined reaches_is_sound))))).

Redirect "assumptions" Print Assumptions guarantees.

Extraction Language JSON.
Extraction "certify.json" certify longest resticker reaches.
