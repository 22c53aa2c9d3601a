from garou_desk.cli import main

raise SystemExit(main())
