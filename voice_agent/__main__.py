from voice_agent.cli.main import main

main()
