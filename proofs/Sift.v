(** The program that ships. Extract.v writes it as JSON, and generate/ prints that as Rust. *)

From Coq Require Import List Bool.
From Rubik Require Import Specification Grid.
Import ListNotations.

(** * Moves, as tables that Coq computes from the geometry *)

(** For each cell, the cell that its sticker comes from. *)
Definition permutation := grid cell.

Definition for_each_move {A} (f : move -> A) (m : move) : A :=
  match m with
  | U1 => f U1 | U2 => f U2 | U3 => f U3 | R1 => f R1 | R2 => f R2 | R3 => f R3
  | F1 => f F1 | F2 => f F2 | F3 => f F3 | D1 => f D1 | D2 => f D2 | D3 => f D3
  | L1 => f L1 | L2 => f L2 | L3 => f L3 | B1 => f B1 | B2 => f B2 | B3 => f B3
  end.

Definition sources : move -> grid cell :=
  Eval vm_compute in for_each_move (fun m => tabulate (fun i => cell_of (source m (sticker_in i)))).

Definition colours_of (c : cube) : grid face := tabulate (fun i => c (sticker_in i)).

Definition home_colours : grid face := Eval vm_compute in colours_of solved.

Definition rearrange {A} (g : grid A) (p : grid cell) : grid A := tabulate (fun i => get g (get p i)).

Fixpoint replay {A} (colours : grid A) (word : list move) : grid A :=
  match word with
  | [] => colours
  | m :: rest => replay (rearrange colours (sources m)) rest
  end.

(** The cell whose sticker [word] brings to [i]. *)
Fixpoint origin (word : list move) (i : cell) : cell :=
  match word with
  | [] => i
  | m :: rest => get (sources m) (origin rest i)
  end.

Definition is_solved (colours : grid face) : bool :=
  forallb (fun i => face_beq (get colours i) (get home_colours i)) cells.

(** * Solving without a search *)

(** Some pieces, each as its cells in clockwise order, and for each way that they can lie a word that brings them
    home without disturbing the earlier stages. *)
Record stage := Stage { pieces : list (list cell); words : list (list move) }.

Definition brings_home (colours : grid face) (word : list move) (piece : list cell) : bool :=
  forallb (fun i => face_beq (get colours (origin word i)) (get home_colours i)) piece.

Fixpoint sift (stages : list stage) (colours : grid face) : option (list move) :=
  match stages with
  | [] => if is_solved colours then Some [] else None
  | Stage wanted choices :: later =>
      match find (fun word => forallb (fun piece => brings_home colours word piece) wanted) choices with
      | None => None
      | Some word =>
          match sift later (replay colours word) with
          | None => None
          | Some rest => Some (word ++ rest)
          end
      end
  end.

(** * Certifying *)

Fixpoint within (limit : nat) (word : list move) : bool :=
  match word, limit with
  | [], _ => true
  | _ :: _, O => false
  | _ :: rest, S fewer => within fewer rest
  end.

Definition certify_with (stages : list stage) (limit : nat) (c : cube) (candidate : list move) : option (list move) :=
  let colours := colours_of c in
  if within limit candidate && is_solved (replay colours candidate) then Some candidate else sift stages colours.
