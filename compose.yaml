services:
  turnwright:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      # The address that people type. Without it, invitations use the address in the GM's browser.
      PUBLIC_URL: ${PUBLIC_URL:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    volumes:
      - data:/data

volumes:
  data:
