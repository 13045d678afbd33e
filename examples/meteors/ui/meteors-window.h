/* SPDX-License-Identifier: MIT */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define METEORS_TYPE_WINDOW (meteors_window_get_type ())

G_DECLARE_FINAL_TYPE (MeteorsWindow, meteors_window, METEORS, WINDOW, GtkApplicationWindow)

MeteorsWindow *meteors_window_new (GtkApplication *app, const char *save_path);

G_END_DECLS
