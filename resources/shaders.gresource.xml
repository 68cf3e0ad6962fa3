<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/waterglass/Waterglass">
    <file>shaders/cover.vert</file>
    <file>shaders/layer-params.glsl</file>
    <file>shaders/layer-pixel.glsl</file>
    <file>shaders/layer.frag</file>
  </gresource>
</gresources>
