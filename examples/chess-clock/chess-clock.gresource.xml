<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/ChessClock">
    <file>chess-clock.css</file>
    <file>player.ui</file>
    <file>window.ui</file>
  </gresource>
</gresources>
