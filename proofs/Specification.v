(** What is proved, stated from geometry alone. This file depends on no other of ours.
    Guarantees.v shows that the code which ships is [sound] and [complete], and [sound_for_goals]. *)

From Coq Require Import List ZArith.
Import ListNotations.
Local Open Scope Z_scope.

(** * Space: +x is right, +y is up and +z is front *)

Definition vector : Type := Z * Z * Z.
Definition plus '((a, b, c) : vector) '((x, y, z) : vector) : vector := (a + x, b + y, c + z).
Definition times k '((x, y, z) : vector) : vector := (k * x, k * y, k * z).
Definition dot '((a, b, c) : vector) '((x, y, z) : vector) : Z := a * x + b * y + c * z.
Definition cross '((a, b, c) : vector) '((x, y, z) : vector) : vector :=
  (b * z - c * y, c * x - a * z, a * y - b * x).
Definition coincide (p q : vector) : bool := let gap := plus p (times (-1) q) in dot gap gap =? 0.

(** A clockwise quarter turn, as seen from the tip of the unit vector [axis]. *)
Definition rotate (axis point : vector) : vector := plus (times (dot axis point) axis) (cross point axis).

(** * The 54 stickers *)

Inductive face := U | R | F | D | L | B.
Inductive third := First | Middle | Last.
Record sticker := Sticker { side : face; row : third; column : third }.

Definition stickers : list sticker :=
  let thirds := [First; Middle; Last] in
  flat_map (fun f => flat_map (fun r => map (Sticker f r) thirds) thirds) [U; R; F; D; L; B].

Definition axis (f : face) : vector :=
  match f with
  | U => (0, 1, 0) | R => (1, 0, 0) | F => (0, 0, 1)
  | D => (0, -1, 0) | L => (-1, 0, 0) | B => (0, 0, -1)
  end.

(** The middle of a sticker, on a cube that spans -3 to 3. Rows and columns are as the usual net shows them. *)
Definition point (s : sticker) : vector :=
  let down := axis (match side s with U => F | D => B | _ => D end) in
  let across := cross (axis (side s)) down in
  let offset t := match t with First => -2 | Middle => 0 | Last => 2 end in
  plus (times 3 (axis (side s))) (plus (times (offset (row s)) down) (times (offset (column s)) across)).

(** * The 18 moves: a face, and a number of clockwise quarter turns *)

Inductive move := U1 | U2 | U3 | R1 | R2 | R3 | F1 | F2 | F3 | D1 | D2 | D3 | L1 | L2 | L3 | B1 | B2 | B3.

Definition turned (m : move) : face :=
  match m with
  | U1 | U2 | U3 => U | R1 | R2 | R3 => R | F1 | F2 | F3 => F
  | D1 | D2 | D3 => D | L1 | L2 | L3 => L | B1 | B2 | B3 => B
  end.

Definition quarters (m : move) : nat :=
  match m with
  | U1 | R1 | F1 | D1 | L1 | B1 => 1
  | U2 | R2 | F2 | D2 | L2 | B2 => 2
  | U3 | R3 | F3 | D3 | L3 | B3 => 3
  end.

(** A move rotates the points in its face's layer, and leaves the rest. *)
Definition carry (m : move) (p : vector) : vector :=
  if 0 <? dot (axis (turned m)) p then Nat.iter (quarters m) (rotate (axis (turned m))) p else p.

(** The sticker that [m] carries to [s]. There always is one: see [every_sticker_has_a_source]. *)
Definition source (m : move) (s : sticker) : sticker :=
  hd s (filter (fun from => coincide (carry m (point from)) (point s)) stickers).

Definition every_sticker_has_a_source : Prop := forall m s, carry m (point (source m s)) = point s.

(** * Cubes: any colouring at all, with each colour named after a face *)

Definition cube := sticker -> face.
Definition solved : cube := side.
Definition alike {A} (c d : sticker -> A) : Prop := forall s, c s = d s.

Fixpoint after {A} (c : sticker -> A) (moves : list move) : sticker -> A :=
  match moves with
  | [] => c
  | m :: rest => after (fun s => c (source m s)) rest
  end.

Definition solves (moves : list move) (c : cube) : Prop := alike (after c moves) solved.
Definition solvable (c : cube) : Prop := exists scramble, alike c (after solved scramble).

(** * Goals: other ways to sticker the solved cube *)

(** Stickers with the same symbol are interchangeable. No goal needs more than 54 symbols, so they are named after
    the stickers. *)
Definition symbol := sticker.
Definition goal := sticker -> symbol.

(** The sticker that comes to [s] when the whole cube makes a quarter turn about the face [f]. *)
Definition rotation_source (f : face) (s : sticker) : sticker :=
  hd s (filter (fun from => coincide (rotate (axis f) (point from)) (point s)) stickers).

Definition every_sticker_has_a_rotation_source : Prop :=
  forall f s, rotate (axis f) (point (rotation_source f s)) = point s.

Fixpoint held {A} (c : sticker -> A) (rotations : list face) : sticker -> A :=
  match rotations with
  | [] => c
  | f :: rest => held (fun s => c (rotation_source f s)) rest
  end.

(** A cube stickered as [g], and scrambled into [c], looks as it did at first after [moves], if it is held in some way
    and is given at most one of the [free] moves. *)
Definition meets (g : goal) (free moves : list move) (c : cube) : Prop :=
  exists scramble rotations last,
    alike c (after solved scramble) /\ In last ([] :: map (fun m => [m]) free)
    /\ alike (after (held (after g (scramble ++ moves)) rotations) last) g.

(** * The guarantees *)

Definition longest : nat := 83.

Section Guarantees.
  (** It is given a limit on the length, a cube, and a candidate from a search that nobody trusts. *)
  Variable certify : nat -> cube -> list move -> option (list move).

  Definition sound : Prop := forall limit c candidate answer,
    certify limit c candidate = Some answer -> solves answer c.

  Definition complete : Prop := forall limit c candidate,
    solvable c -> exists answer, certify limit c candidate = Some answer /\ (length answer <= max limit longest)%nat.

  Definition refuses_exactly_the_unsolvable : Prop := forall limit c candidate,
    certify limit c candidate = None <-> ~ solvable c.

  Definition keeps_a_right_candidate : Prop := forall limit c candidate,
    solves candidate c -> (length candidate <= limit)%nat -> certify limit c candidate = Some candidate.
End Guarantees.

Section GoalGuarantees.
  (** One cube may have millions of answers, so [resticker] does once what is the same for all of them. It is given a
      scramble that nobody trusts. *)
  Variable prepared : Type.
  Variable resticker : goal -> cube -> list move -> option prepared.
  Variable reaches : prepared -> list move -> list move -> bool.

  Definition sound_for_goals : Prop := forall g c scramble start free candidate,
    resticker g c scramble = Some start -> reaches start free candidate = true -> meets g free candidate c.
End GoalGuarantees.
