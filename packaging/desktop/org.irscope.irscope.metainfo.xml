<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.irscope.irscope</id>
  <name>irscope</name>
  <summary>Step through MLIR's passes one rewrite at a time</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0 WITH LLVM-exception</project_license>
  <description>
    <p>
      irscope runs MLIR's real passes and records every rewrite. Its window steps forward and back
      through them, and explains each copy, cast, alias and hoist of bufferization.
    </p>
  </description>
  <launchable type="desktop-id">irscope.desktop</launchable>
  <provides>
    <binary>irscope</binary>
    <mediatype>text/x-mlir</mediatype>
    <mediatype>application/x-irscope-session</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
