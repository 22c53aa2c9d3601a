<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-garou-desk-pack">
    <comment>Packed Garou Desk campaign</comment>
    <sub-class-of type="application/zip"/>
    <icon name="garou-desk"/>
    <glob pattern="*.garou"/>
  </mime-type>
</mime-info>
