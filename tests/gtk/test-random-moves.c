/* SPDX-License-Identifier: MIT */

/* Moves widgets at random between boxes, notebooks and windows, closes those in any order, and saves
 * at any time. A model says which members must be running. With -m slow it plays many more rounds. */

#include "dot.h"
#include "samples.h"
#include "window.h"

#define N_WINDOWS 3
#define N_PIECES 4
#define N_ACTIONS 60
#define LONG_MS 600000

#define pick(count) g_test_rand_int_range (0, count)

typedef struct
{
  GtkWindow *window; /* NULL once it is destroyed */
  GtkWidget *box;
  GtkWidget *notebook;
} Room;

typedef enum
{
  OUT,
  IN_WINDOW,
  MOVING,
  ENDED,
} Place;

/* A widget has members on its own timeline, on that of its loop, and on one that outlives it. */
enum
{
  OWN,
  IN_GAME,
  TIED,
  N_SETS
};

typedef struct
{
  PierreTimeline *timeline;
  PierreMember *group; /* weak; it holds the members */
  gboolean alive;      /* by the model */
  gboolean saved;      /* it has had members that a save must hold */
} Set;

typedef struct
{
  GtkWidget *widget; /* NULL once it is disposed */
  Room *room;        /* that it is in or was last in, if any */
  Place place;
  PierreTickSource *loop;
  TestDot *dot;
  Set sets[N_SETS];
} Piece;

static Room rooms[N_WINDOWS];
static Piece pieces[N_PIECES];
static GPtrArray *kept_windows;
static guint pending_waits;

/* How often the rarer things happened. */
static struct
{
  guint moves_with_members;
  guint moves_from_a_destroyed_window;
  guint ends_while_out;
  guint late_additions;
  guint emits;
} met;

/* The model */

static void
end_piece (Piece *piece)
{
  piece->place = ENDED;
  piece->sets[OWN].alive = piece->sets[TIED].alive = FALSE;
}

static gboolean
settle_model (gpointer settled)
{
  for (Piece *piece = pieces; piece < pieces + N_PIECES; piece++)
    {
      if (piece->place == MOVING)
        {
          end_piece (piece);
          piece->place = piece->room != NULL ? OUT : ENDED;
        }

      if (piece->place == ENDED)
        piece->sets[IN_GAME].alive = FALSE;
    }

  *(gboolean *) settled = TRUE;

  return G_SOURCE_REMOVE;
}

static void
check_piece (Piece *piece)
{
  for (Set *set = piece->sets; set < piece->sets + N_SETS; set++)
    {
      gpointer parent = set->group != NULL ? pierre_member_get_parent_timeline (set->group) : NULL;

      g_assert_cmpint (parent != NULL, ==, set->alive);
      assert_saved (set->timeline, set->saved ? "fuse foes >gun !bomb" : "");
    }

  if (piece->place == IN_WINDOW)
    g_assert_true (pierre_tick_source_get_running (piece->loop));
}

static void
on_emit (Piece *piece)
{
  g_assert_cmpint (piece->place, !=, ENDED);
  met.emits++;
}

/* The actions */

static void
on_wait_over (GObject *timeline, GAsyncResult *result, gpointer unused)
{
  g_assert_false (pierre_timeline_wait_finish (PIERRE_TIMELINE (timeline), result, NULL));
  pending_waits--;
}

static void
fill (Piece *piece, guint which)
{
  Set *set = &piece->sets[which];
  PierreTimeline *group;

  if (set->alive || (which == TIED && piece->widget == NULL))
    return;

  group = pierre_timeline_group (set->timeline);
  on (named (pierre_timeline_every (group, 1), "fuse"), "emit", on_emit, piece);
  named (pierre_timeline_after (named (pierre_timeline_group (group), "foes"), LONG_MS), "gun");
  pierre_member_cancel (named (pierre_timeline_after (group, LONG_MS), "bomb"));
  pierre_timeline_wait_async (group, LONG_MS, NULL, on_wait_over, NULL);
  pending_waits++;

  if (which == OWN)
    pierre_timeline_animate (group, G_OBJECT (piece->dot), "x", 1, LONG_MS);

  set->alive = which == IN_GAME || piece->place != ENDED;
  set->saved |= set->alive || which == TIED;
  met.late_additions += piece->place == ENDED;

  g_set_weak_pointer (&set->group, PIERRE_MEMBER (group));

  if (which == TIED)
    pierre_gtk_cancel_with_widget (PIERRE_MEMBER (group), piece->widget);
}

static void
open_room (Room *room)
{
  room->window = GTK_WINDOW (gtk_window_new ());
  room->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  room->notebook = gtk_notebook_new ();

  /* GTK 4.8 warns when it measures a notebook with no page. */
  gtk_notebook_append_page (GTK_NOTEBOOK (room->notebook), gtk_label_new (NULL), NULL);
  gtk_box_append (GTK_BOX (room->box), room->notebook);
  gtk_window_set_child (room->window, room->box);

  if (pick (2))
    gtk_window_present (room->window);
}

static void
close_room (Room *room)
{
  for (Piece *piece = pieces; piece < pieces + N_PIECES; piece++)
    if (piece->room == room)
      {
        met.ends_while_out += piece->place == OUT;
        piece->room = NULL;

        if (piece->place != MOVING)
          end_piece (piece);
      }

  /* As a script would. */
  if (pick (2))
    g_ptr_array_add (kept_windows, g_object_ref (room->window));

  gtk_window_destroy (g_steal_pointer (&room->window));
}

static void
take_out (Piece *piece)
{
  GtkWidget *parent = piece->widget != NULL ? gtk_widget_get_parent (piece->widget) : NULL;

  if (parent == NULL)
    return;

  if (piece->place == IN_WINDOW)
    piece->place = MOVING;

  if (GTK_IS_BOX (parent))
    gtk_box_remove (GTK_BOX (parent), piece->widget);
  else
    gtk_notebook_detach_tab (GTK_NOTEBOOK (gtk_widget_get_ancestor (parent, GTK_TYPE_NOTEBOOK)),
                             piece->widget);
}

static void
move (Piece *piece, Room *room)
{
  if (piece->widget == NULL || room->window == NULL)
    return;

  take_out (piece);

  /* As when the last tab is dragged out of a window. */
  if (piece->room != NULL && piece->room != room && pick (4) == 0)
    close_room (piece->room);

  met.moves_with_members += piece->place == MOVING && piece->sets[OWN].alive;
  met.moves_from_a_destroyed_window += piece->place == MOVING && piece->room == NULL;

  if (pick (2))
    gtk_box_append (GTK_BOX (room->box), piece->widget);
  else
    gtk_notebook_append_page (GTK_NOTEBOOK (room->notebook), piece->widget, NULL);

  if (piece->place == ENDED)
    pierre_tick_source_start (piece->loop);

  piece->room = room;
  piece->place = IN_WINDOW;
}

static void
dispose_piece (Piece *piece)
{
  if (piece->widget == NULL)
    return;

  take_out (piece);
  end_piece (piece);
  piece->room = NULL;
  g_clear_object (&piece->widget);
}

/* The model settles in the same turn of the main loop as the library. */
static void
idle (void)
{
  gboolean settled = FALSE;

  g_idle_add_full (G_PRIORITY_HIGH_IDLE, settle_model, &settled, NULL);
  run_until (settled);
  run_for (pick (3));
}

static void
act (void)
{
  Piece *piece = &pieces[pick (N_PIECES)];
  Room *room = &rooms[pick (N_WINDOWS)];
  int choice = pick (100);

  if (choice < 28)
    fill (piece, pick (N_SETS));
  else if (choice < 54)
    move (piece, room);
  else if (choice < 68)
    take_out (piece);
  else if (choice < 84)
    (room->window != NULL ? close_room : open_room) (room);
  else if (choice < 86)
    g_ptr_array_set_size (kept_windows, 0);
  else if (choice < 87)
    dispose_piece (piece);
  else
    idle ();
}

static void
make_piece (Piece *piece, PierreRealTimeLoop *lasting)
{
  *piece = (Piece){ g_object_ref_sink (gtk_drawing_area_new ()), .dot = test_dot_new () };
  gtk_widget_set_size_request (piece->widget, 20, 20);
  piece->loop = PIERRE_TICK_SOURCE (pierre_gtk_widget_loop_new (piece->widget, 1));
  pierre_gtk_widget_loop_set_pause_when_offscreen (PIERRE_GTK_WIDGET_LOOP (piece->loop), pick (2));
  pierre_tick_source_start (piece->loop);

  piece->sets[OWN].timeline = g_object_ref (pierre_gtk_get_timeline (piece->widget));
  piece->sets[IN_GAME].timeline =
      g_object_ref (pierre_game_loop_get_timeline (PIERRE_GAME_LOOP (piece->loop)));
  piece->sets[TIED].timeline =
      g_object_ref (pierre_timeline_group (pierre_real_time_loop_get_timeline (lasting)));
}

static void
play_round (void)
{
  g_autoptr (PierreRealTimeLoop) lasting = pierre_real_time_loop_new ();

  pierre_tick_source_start (PIERRE_TICK_SOURCE (lasting));

  for (guint i = 0; i < N_WINDOWS; i++)
    open_room (&rooms[i]);

  for (guint i = 0; i < N_PIECES; i++)
    make_piece (&pieces[i], lasting);

  for (guint i = 0; i < N_ACTIONS; i++)
    {
      act ();

      for (guint j = 0; j < N_PIECES; j++)
        check_piece (&pieces[j]);
    }

  for (guint i = 0; i < N_WINDOWS; i++)
    if (rooms[i].window != NULL)
      close_room (&rooms[i]);

  for (guint i = 0; i < N_PIECES; i++)
    dispose_piece (&pieces[i]);

  g_ptr_array_set_size (kept_windows, 0);
  idle ();
  run_until (pending_waits == 0);

  for (Piece *piece = pieces; piece < pieces + N_PIECES; piece++)
    {
      check_piece (piece);

      for (guint i = 0; i < N_SETS; i++)
        g_assert_null (piece->sets[i].group);

      g_assert_finalize_object (piece->loop);
      g_assert_finalize_object (piece->sets[OWN].timeline);
      g_assert_finalize_object (piece->sets[IN_GAME].timeline);
      g_object_unref (piece->sets[TIED].timeline);
      g_object_unref (piece->dot);
    }

  pierre_tick_source_stop (PIERRE_TICK_SOURCE (lasting));
}

static void
test_random_moves (void)
{
  kept_windows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint round = 0; round < short_or_long (40, 2000); round++)
    play_round ();

  g_ptr_array_unref (kept_windows);
  g_test_message ("%u moves with members, %u from a destroyed window, %u ends while out, "
                  "%u late additions, %u emits",
                  met.moves_with_members, met.moves_from_a_destroyed_window, met.ends_while_out,
                  met.late_additions, met.emits);
  g_assert_true (met.moves_with_members > 0 && met.moves_from_a_destroyed_window > 0 &&
                 met.ends_while_out > 0 && met.late_additions > 0 && met.emits > 0);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random-moves", test_random_moves);

  return g_test_run ();
}
