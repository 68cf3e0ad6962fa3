/* The views and exporters that every subject's nodes get through their capabilities. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_core_subject;
