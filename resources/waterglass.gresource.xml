<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/waterglass/Waterglass">
    <file>style.css</file>
    <file>ui/audit-page.ui</file>
    <file>ui/byte-image-page.ui</file>
    <file>ui/compare-page.ui</file>
    <file>ui/compare-pane.ui</file>
    <file>ui/coverage-pane.ui</file>
    <file>ui/details-page.ui</file>
    <file>ui/explain-panel.ui</file>
    <file>ui/fields-pane.ui</file>
    <file>ui/folder-offer.ui</file>
    <file>ui/gallery-page.ui</file>
    <file>ui/hex-pane.ui</file>
    <file>ui/inspector.ui</file>
    <file>ui/job-row.ui</file>
    <file>ui/join-dialog.ui</file>
    <file>ui/layout-bar.ui</file>
    <file>ui/level-page.ui</file>
    <file>ui/map-diff-page.ui</file>
    <file>ui/notice-bar.ui</file>
    <file>ui/overview-page.ui</file>
    <file>ui/picture-page.ui</file>
    <file>ui/problems-button.ui</file>
    <file>ui/records-page.ui</file>
    <file>ui/scene-page.ui</file>
    <file>ui/search-results.ui</file>
    <file>ui/shape-page.ui</file>
    <file>ui/share-panel.ui</file>
    <file>ui/sim-page.ui</file>
    <file>ui/slots-panel.ui</file>
    <file>ui/start-page.ui</file>
    <file>ui/surface-page.ui</file>
    <file>ui/sync-bar.ui</file>
    <file>ui/tips-bar.ui</file>
    <file>ui/transport.ui</file>
    <file>ui/tree-pane.ui</file>
    <file>ui/tuning-panel.ui</file>
    <file>ui/water-card.ui</file>
    <file>ui/water-page.ui</file>
    <file>ui/wearers-panel.ui</file>
    <file>ui/what-if-panel.ui</file>
    <file>ui/window.ui</file>
    <file>ui/zoom-button.ui</file>
  </gresource>
  <gresource prefix="/io/github/waterglass/Waterglass/icons/scalable/actions">
    <file alias="wg-audit-symbolic.svg">icons/wg-audit-symbolic.svg</file>
    <file alias="wg-compare-symbolic.svg">icons/wg-compare-symbolic.svg</file>
    <file alias="wg-layers-symbolic.svg">icons/wg-layers-symbolic.svg</file>
    <file alias="wg-map-symbolic.svg">icons/wg-map-symbolic.svg</file>
    <file alias="wg-mips-symbolic.svg">icons/wg-mips-symbolic.svg</file>
    <file alias="wg-object-symbolic.svg">icons/wg-object-symbolic.svg</file>
    <file alias="wg-package-symbolic.svg">icons/wg-package-symbolic.svg</file>
    <file alias="wg-palette-symbolic.svg">icons/wg-palette-symbolic.svg</file>
    <file alias="wg-pane-bottom-symbolic.svg">icons/wg-pane-bottom-symbolic.svg</file>
    <file alias="wg-pane-left-symbolic.svg">icons/wg-pane-left-symbolic.svg</file>
    <file alias="wg-pane-right-symbolic.svg">icons/wg-pane-right-symbolic.svg</file>
    <file alias="wg-scene-symbolic.svg">icons/wg-scene-symbolic.svg</file>
    <file alias="wg-shape-symbolic.svg">icons/wg-shape-symbolic.svg</file>
    <file alias="wg-share-symbolic.svg">icons/wg-share-symbolic.svg</file>
    <file alias="wg-step-back-symbolic.svg">icons/wg-step-back-symbolic.svg</file>
    <file alias="wg-step-forward-symbolic.svg">icons/wg-step-forward-symbolic.svg</file>
    <file alias="wg-table-symbolic.svg">icons/wg-table-symbolic.svg</file>
    <file alias="wg-water-symbolic.svg">icons/wg-water-symbolic.svg</file>
  </gresource>
  <gresource prefix="/io/github/waterglass/Waterglass/icons/scalable/apps">
    <file alias="io.github.waterglass.Waterglass-symbolic.svg">data/icons/io.github.waterglass.Waterglass-symbolic.svg</file>
    <file alias="io.github.waterglass.Waterglass.svg">data/icons/io.github.waterglass.Waterglass.svg</file>
  </gresource>
</gresources>
