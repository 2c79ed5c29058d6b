(** A candidate that [reaches] accepts meets the goal. *)

From Coq Require Import List Bool.
From Rubik Require Import Specification Grid Sift Goals Words.
Import ListNotations.

Lemma rotation_source_exists : every_sticker_has_a_rotation_source.
Proof.
  assert (all : forall f, map (fun i => rotate (axis f) (point (rotation_source f (sticker_in i)))) cells
                          = map (fun i => point (sticker_in i)) cells) by (intros []; now vm_compute).
  intros f s; rewrite <- (sticker_in_cell_of s).
  exact (ext_in_map (all f) _ (every_cell _)).
Qed.

Lemma holds_are_geometric : holds = map hold_table ways_to_hold.
Proof. now vm_compute. Qed.

Opaque holds ways_to_hold rotation_source cell_of.

Lemma same_sticker_true s t : same_sticker s t = true -> s = t.
Proof.
  destruct s as [f [] []], t as [g [] []]; try discriminate.
  all: now intros [= ->]%same_face_iff.
Qed.

(** Moving or holding a cube only rearranges its stickers, whatever is written on them. *)
Lemma after_origin {A} word : forall (c : sticker -> A) i, after c word (sticker_in i) = c (sticker_in (origin word i)).
Proof.
  induction word as [|m rest IH]; intros c i; [reflexivity|]; simpl.
  now rewrite IH, sources_are_geometric.
Qed.

Lemma held_rearranges rotations : forall A (c : sticker -> A) s, held c rotations s = c (held (fun t => t) rotations s).
Proof.
  induction rotations as [|f rest IH]; intros A c s; [reflexivity|]; simpl.
  now rewrite (IH A), (IH sticker (fun t => rotation_source f t)).
Qed.

Lemma held_by_table {A} (c : sticker -> A) rotations i :
  held c rotations (sticker_in i) = c (sticker_in (get (hold_table rotations) i)).
Proof.
  unfold hold_table.
  now rewrite get_tabulate, (held_rearranges _ cell), sticker_in_cell_of, (held_rearranges _ A).
Qed.

Lemma replay_symbols (g : goal) word i :
  get (replay (tabulate (fun j => g (sticker_in j))) word) i = after g word (sticker_in i).
Proof. now rewrite replay_effect, get_rearrange, get_tabulate, get_effect, after_origin. Qed.

Lemma looks_like_sound (g : goal) word last :
  let symbols := tabulate (fun i => g (sticker_in i)) in
  looks_like symbols (replay symbols word) last = true ->
  exists rotations, alike (after (held (after g word) rotations) last) g.
Proof.
  intro symbols; unfold looks_like, symbols; rewrite existsb_exists, holds_are_geometric.
  intros (hold & (rotations & <- & _)%in_map_iff & all); exists rotations; intro s.
  rewrite forallb_forall in all.
  pose proof (same_sticker_true _ _ (all (cell_of s) (every_cell _))) as same.
  rewrite replay_symbols, get_tabulate in same.
  now rewrite <- (sticker_in_cell_of s), after_origin, held_by_table.
Qed.

Lemma same_colours_true first second : same_colours first second = true -> first = second.
Proof.
  unfold same_colours; rewrite forallb_forall.
  intro all; apply grid_ext; intro i; apply same_face_iff, all, every_cell.
Qed.

Lemma reaches_sound : sound_for_goals restickered resticker reaches.
Proof.
  intros g c scramble start free candidate; unfold resticker.
  destruct same_colours eqn:same; intros [= <-].
  assert (makes : alike c (after solved scramble)).
  { apply alike_iff; rewrite colours_of_after, <- home_colours_are_solved; now apply same_colours_true. }
  unfold reaches; cbn [at_home scrambled]; rewrite <- replay_app, orb_true_iff, existsb_exists.
  intros [(rotations & looks)%looks_like_sound | (m & is_free & (rotations & looks)%looks_like_sound)].
  - exists scramble, rotations, []; repeat split; [assumption | now left | assumption].
  - exists scramble, rotations, [m]; repeat split; [assumption | | assumption].
    right; now apply (in_map (fun m => [m])).
Qed.
