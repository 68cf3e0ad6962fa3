<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="waterglass">
  <schema id="io.github.waterglass.Waterglass" path="/io/github/waterglass/Waterglass/">
    <key name="version" type="u">
      <default>0</default>
      <summary>Version of these settings</summary>
      <description>0 until something is stored. Settings of a later version than the program knows are left alone.</description>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="options" type="a{sv}">
      <default>{}</default>
      <summary>Panes and view options</summary>
      <description>Each is under its name, which for most is that of its window action. One with an unknown name, type or value is ignored.</description>
    </key>
  </schema>
</schemalist>
