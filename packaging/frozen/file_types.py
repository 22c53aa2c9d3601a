"""How each system's file manager learns that Garou Desk opens campaigns.

A packed campaign is ours. A plain one is a .json file like any other, so we never become the default for those.
"""

PACK_TYPE = "org.garou-desk.pack"

INFO_PLIST = {
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Packed Garou Desk campaign",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [PACK_TYPE],
        },
        {
            "CFBundleTypeName": "Garou Desk campaign",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.json"],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": PACK_TYPE,
            "UTTypeDescription": "Packed Garou Desk campaign",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["garou"]},
        }
    ],
}

# The files of this folder that go beside the program, by system.
BESIDE = {"linux": ["garou-desk.desktop", "garou-desk.xml", "add-to-menu.sh"], "win32": ["add-to-explorer.cmd"]}
