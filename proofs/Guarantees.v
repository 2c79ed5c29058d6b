(** The code that ships meets Specification.v. *)

From Coq Require Import Arith Lia.
From Rubik Require Import Specification Sift Goals Words Soundness GoalSoundness Completeness Chain.

Definition certify limit c candidate := certify_with chain limit c candidate.

(** The generated stages are not trusted. Here the kernel runs the check on them. *)
Lemma chain_passes : check chain = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Lemma chain_is_short : bound chain <= longest.
Proof. now apply Nat.leb_le. Qed.

Theorem moves_are_well_defined : every_sticker_has_a_source.
Proof. exact source_exists. Qed.

Theorem certify_is_sound : sound certify.
Proof. intros limit c candidate answer [right _]%certify_with_sound; exact right. Qed.

Theorem certify_is_complete : complete certify.
Proof.
  intros limit c candidate can_be_solved.
  destruct (certify limit c candidate) as [answer|] eqn:outcome.
  - exists answer; split; [reflexivity|].
    apply certify_with_sound in outcome as [_ short].
    pose proof chain_is_short; lia.
  - destruct (sift_complete chain c chain_passes can_be_solved).
    unfold certify, certify_with in outcome; now destruct andb.
Qed.

Theorem certify_refuses_exactly_the_unsolvable : refuses_exactly_the_unsolvable certify.
Proof.
  intros limit c candidate; split.
  - intros refused (answer & answered & _)%(certify_is_complete limit c candidate); congruence.
  - intro unsolvable; destruct (certify limit c candidate) as [answer|] eqn:outcome; [|reflexivity].
    now apply certify_is_sound, solved_cubes_are_solvable in outcome.
Qed.

Theorem certify_keeps_a_right_candidate : keeps_a_right_candidate certify.
Proof. exact (certify_with_keeps chain). Qed.

Theorem rotations_are_well_defined : every_sticker_has_a_rotation_source.
Proof. exact rotation_source_exists. Qed.

Theorem reaches_is_sound : sound_for_goals restickered resticker reaches.
Proof. exact reaches_sound. Qed.
