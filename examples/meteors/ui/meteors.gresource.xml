<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Meteors">
    <file>meteors-window.ui</file>
    <file>meteors.css</file>
  </gresource>
</gresources>
