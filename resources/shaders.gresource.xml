<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/waterglass/Waterglass">
    <file>shaders/blend.glsl</file>
    <file>shaders/cover.vert</file>
    <file>shaders/facet-pixel.glsl</file>
    <file>shaders/facet-words.glsl</file>
    <file>shaders/facet.frag</file>
    <file>shaders/facet.vert</file>
    <file>shaders/layer-params.glsl</file>
    <file>shaders/layer-pixel.glsl</file>
    <file>shaders/layer.frag</file>
    <file>shaders/sphere-pixel.glsl</file>
    <file>shaders/stack-params.glsl</file>
    <file>shaders/stack-pixel.glsl</file>
    <file>shaders/stack.frag</file>
    <file>shaders/stack.vert</file>
    <file>shaders/world.frag</file>
    <file>shaders/world.vert</file>
  </gresource>
</gresources>
