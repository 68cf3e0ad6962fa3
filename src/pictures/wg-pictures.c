#include "pictures/wg-pictures.h"

#include "pictures/wg-picture-nodes.h"

const WgSubject wg_pictures_subject = { WG_FORMATS (&wg_png_format, &wg_dds_format) };
