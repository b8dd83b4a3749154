from serial_console.cli import main

raise SystemExit(main())
