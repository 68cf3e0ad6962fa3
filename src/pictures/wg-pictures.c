#include "pictures/wg-pictures.h"

#include "pictures/wg-picture-files.h"

const WgSubject wg_pictures_subject = { WG_FORMATS (&wg_picture_file_format) };
