from serial_console.commands.main import main

raise SystemExit(main())
