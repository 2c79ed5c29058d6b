(** The algebra of words and permutations, and how the program's grids stand for the specification's cubes. *)

From Coq Require Import List Bool.
From Rubik Require Import Specification Grid Sift.
Import ListNotations.

(** * Permutations compose from left to right *)

Definition identity : permutation := tabulate (fun i => i).

Infix "**" := rearrange (at level 40, left associativity).

Lemma get_rearrange {A} (g : grid A) p i : get (g ** p) i = get g (get p i).
Proof. exact (get_tabulate _ i). Qed.

Lemma get_identity i : get identity i = i.
Proof. exact (get_tabulate _ i). Qed.

Lemma rearrange_identity {A} (g : grid A) : g ** identity = g.
Proof. now destruct g. Qed.

Lemma rearrange_assoc {A} (g : grid A) p q : g ** (p ** q) = g ** p ** q.
Proof. apply grid_ext; intro i; now rewrite !get_rearrange. Qed.

(** * The tables are the geometry *)

Lemma source_exists : every_sticker_has_a_source.
Proof.
  assert (all : forall m, map (fun i => carry m (point (source m (sticker_in i)))) cells
                          = map (fun i => point (sticker_in i)) cells) by (intros []; now vm_compute).
  intros m s; rewrite <- (sticker_in_cell_of s).
  exact (ext_in_map (all m) _ (every_cell _)).
Qed.

Lemma sources_are_geometric m i : sticker_in (get (sources m) i) = source m (sticker_in i).
Proof.
  assert (all : map (fun i => sticker_in (get (sources m) i)) cells
                = map (fun i => source m (sticker_in i)) cells) by (destruct m; now vm_compute).
  exact (ext_in_map all _ (every_cell _)).
Qed.

Lemma home_colours_are_solved : home_colours = colours_of solved.
Proof. reflexivity. Qed.

(** * Words *)

Definition undo (m : move) : move :=
  match m with
  | U1 => U3 | U2 => U2 | U3 => U1 | R1 => R3 | R2 => R2 | R3 => R1 | F1 => F3 | F2 => F2 | F3 => F1
  | D1 => D3 | D2 => D2 | D3 => D1 | L1 => L3 | L2 => L2 | L3 => L1 | B1 => B3 | B2 => B2 | B3 => B1
  end.

Definition inverse (word : list move) : list move := rev (map undo word).

Definition effect (word : list move) : permutation := tabulate (origin word).

Lemma undo_cancels m : sources m ** sources (undo m) = identity.
Proof. now destruct m. Qed.

Lemma get_effect word i : get (effect word) i = origin word i.
Proof. exact (get_tabulate _ i). Qed.

Lemma get_colours_of c i : get (colours_of c) i = c (sticker_in i).
Proof. exact (get_tabulate _ i). Qed.

Lemma effect_nil : effect [] = identity.
Proof. reflexivity. Qed.

Global Opaque get tabulate rearrange identity sources home_colours cells colours_of effect same_cell source.

Lemma origin_app first second i : origin (first ++ second) i = origin first (origin second i).
Proof. induction first as [|m rest IH]; simpl; congruence. Qed.

Lemma effect_cons m rest : effect (m :: rest) = sources m ** effect rest.
Proof. apply grid_ext; intro i; now rewrite get_rearrange, !get_effect. Qed.

Lemma effect_app first second : effect (first ++ second) = effect first ** effect second.
Proof. apply grid_ext; intro i; now rewrite get_rearrange, !get_effect, origin_app. Qed.

Lemma inverse_cancels word : effect word ** effect (inverse word) = identity.
Proof.
  induction word as [|m rest IH]; [apply rearrange_identity|].
  change (inverse (m :: rest)) with (inverse rest ++ [undo m]).
  rewrite effect_app, !effect_cons, effect_nil, rearrange_identity.
  rewrite rearrange_assoc, <- (rearrange_assoc (sources m)), IH, rearrange_identity.
  apply undo_cancels.
Qed.

Lemma replay_effect {A} word : forall colours : grid A, replay colours word = colours ** effect word.
Proof.
  induction word as [|m rest IH]; intro colours; simpl.
  - now rewrite effect_nil, rearrange_identity.
  - now rewrite IH, effect_cons, rearrange_assoc.
Qed.

Lemma replay_app {A} (colours : grid A) first second :
  replay colours (first ++ second) = replay (replay colours first) second.
Proof. now rewrite !replay_effect, effect_app, rearrange_assoc. Qed.

(** * Grids stand for cubes *)

Lemma colours_of_after word : forall c, colours_of (after c word) = replay (colours_of c) word.
Proof.
  induction word as [|m rest IH]; intro c; [reflexivity|]; simpl.
  rewrite IH; f_equal.
  apply grid_ext; intro i.
  now rewrite get_rearrange, !get_colours_of, sources_are_geometric.
Qed.

Lemma alike_iff c d : alike c d <-> colours_of c = colours_of d.
Proof.
  split.
  - intro same; apply grid_ext; intro i; now rewrite !get_colours_of.
  - intros same s; now rewrite <- (sticker_in_cell_of s), <- !get_colours_of, same.
Qed.

Lemma solves_iff word c : solves word c <-> replay (colours_of c) word = home_colours.
Proof. unfold solves; now rewrite alike_iff, colours_of_after, home_colours_are_solved. Qed.

Lemma solvable_iff c : solvable c <-> exists scramble, colours_of c = replay home_colours scramble.
Proof.
  unfold solvable; rewrite home_colours_are_solved.
  split; intros [scramble reaches]; exists scramble.
  - now rewrite <- colours_of_after, <- alike_iff.
  - now rewrite alike_iff, colours_of_after.
Qed.

Lemma solved_cubes_are_solvable word c : solves word c -> solvable c.
Proof.
  rewrite solves_iff, solvable_iff; intros <-; exists (inverse word).
  now rewrite !replay_effect, <- rearrange_assoc, inverse_cancels, rearrange_identity.
Qed.

Lemma is_solved_iff colours : is_solved colours = true <-> colours = home_colours.
Proof.
  unfold is_solved; rewrite forallb_forall; split.
  - intro all; apply grid_ext; intro i; apply same_face_iff, all, every_cell.
  - intros -> i _; now apply same_face_iff.
Qed.
