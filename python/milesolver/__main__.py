from milesolver._commands import main

main()
