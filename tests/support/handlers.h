/* SPDX-License-Identifier: MIT */

#pragma once

#include "support.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  void (*run) (gpointer object);
} Action;

#define ACTION(function)                      \
  {                                           \
#function, (void (*)(gpointer))(function) \
  }
#define ACTIONS(...) ((const Action[]){ __VA_ARGS__, { NULL } })
#define SIGNALS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A type, and how to put one through its paces. Lists end with a NULL. */
typedef struct
{
  const char *name;
  gpointer (*make) (void);
  /* Makes every signal fire, holding no reference. It must not touch the object afterwards. */
  void (*drive) (gpointer object);
  /* Undoes whatever an action may have done to keep the first signal from firing. */
  void (*revive) (gpointer object);
  /* Makes the object let go of itself. */
  void (*release) (gpointer object);

  const char *const *signals;
  const Action *methods;
  const Action *reentries; /* the methods that are refused */

  guint n_medleys;       /* how many random series of methods to try as well */
  gconstpointer variant; /* for subjects that share their functions */
} Subject;

/* Adds a test for each signal, whose handler in turn calls each method, sets each property,
 * disconnects, disposes, runs a main loop and drops the last reference. */
void add_handler_tests (const Subject *subject);
gconstpointer get_subject_variant (void);

/* Begins a wait, which has to call back once by the time that the subject is gone. */
void wait_for_playback (gpointer playback);

void do_nothing (gpointer object);
void start_source (gpointer source);
void stop_source (gpointer source);

extern const Action game_loop_methods[];
extern const Action game_loop_reentries[];
void revive_game_loop (gpointer loop);

G_END_DECLS
