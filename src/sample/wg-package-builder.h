/* Writes Unreal packages. Declare objects in any order; then, for each, call begin, add its
 * properties, end them, and append its class data to the file. Names are raw bytes. The caller
 * owns the builder, which copies all that it is given. */
#pragma once

#include "sample/wg-bytes.h"
#include "unreal/package/wg-ue-properties.h"

typedef struct _WgPackageBuilder WgPackageBuilder;

WgPackageBuilder *wg_package_builder_new (guint version);
void wg_package_builder_free (WgPackageBuilder *builder);
guint wg_package_builder_get_version (WgPackageBuilder *builder);
/* The file so far. Its length is the offset of the next byte. */
GByteArray *wg_package_builder_get_file (WgPackageBuilder *builder);
/* Appends the tables. The builder is of no further use. */
GBytes *wg_package_builder_finish (WgPackageBuilder *builder);

int wg_package_builder_name (WgPackageBuilder *builder, const char *name);
/* `path` is dotted: "Package.Group.Name" for an import, "Group.Name" for an export, whose groups
 * are made as needed. Both return the reference, and the same one if asked again. */
int wg_package_builder_import (WgPackageBuilder *builder, const char *class_name, const char *path);
int wg_package_builder_declare (WgPackageBuilder *builder,
                                const char *class_name,
                                const char *path);
/* An export whose name is taken as it is, dots and all. */
int wg_package_builder_declare_in (WgPackageBuilder *builder,
                                   const char *class_name,
                                   int outer,
                                   const char *name);
/* The same for an object of any class, which is given as a reference; 0 declares a class. */
int wg_package_builder_declare_instance (WgPackageBuilder *builder,
                                         int class,
                                         int outer,
                                         const char *name);
void wg_package_builder_set_super (WgPackageBuilder *builder, int reference, int super);

/* The object's bytes are all that is appended from here to the next begin. */
void wg_package_builder_begin (WgPackageBuilder *builder, int reference);
void wg_package_builder_add_state_frame (WgPackageBuilder *builder);

void wg_package_builder_add_tag (WgPackageBuilder *builder,
                                 const char *name,
                                 guint array_index,
                                 WgUeType type,
                                 const char *struct_name,
                                 const void *payload,
                                 gsize size);
void wg_package_builder_add_byte (WgPackageBuilder *builder, const char *name, guint8 value);
void wg_package_builder_add_int (WgPackageBuilder *builder, const char *name, gint32 value);
void wg_package_builder_add_bool (WgPackageBuilder *builder, const char *name, gboolean value);
void wg_package_builder_add_float (WgPackageBuilder *builder, const char *name, float value);
void wg_package_builder_add_object (WgPackageBuilder *builder, const char *name, int reference);
void wg_package_builder_end_properties (WgPackageBuilder *builder);

/* These append class data as the package's version has it. The last is a lazy array. */
void wg_package_builder_put_name (WgPackageBuilder *builder, const char *name);
void wg_package_builder_put_string (WgPackageBuilder *builder, const char *text);
void wg_package_builder_put_lazy (WgPackageBuilder *builder,
                                  int count,
                                  const void *data,
                                  gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPackageBuilder, wg_package_builder_free)
