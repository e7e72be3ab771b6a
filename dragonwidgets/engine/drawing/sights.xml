<?xml version="1.0" encoding="utf-8"?>
<!-- Parts of SVG, each drawn between -50 and 50. -->
<sights>
  <g id="🪿" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round">
    <path d="M-6 27v12h9M6 26v13h9" fill="none" stroke="#ee7a12" stroke-width="4.5"/>
    <path d="M25-38l17 8l-17 6z" fill="#ff9422"/>
    <path d="M-42-6C-30 3-16-1-5-2C3-3 5-9 3-18C0-34 7-44 17-43C25-42 29-36 28-30C27-24 21-24 19-20C17-13 30-4 28 10C26 25 9 30-7 29C-26 28-39 14-42-6z" fill="#fff"/>
    <path d="M-25 9C-16 23 6 22 13 7M-13 11q8 4 15-2" fill="none" stroke="#8b9cb8"/>
    <circle cx="19" cy="-34" r="1.3" fill="#33294a"/>
  </g>
  <g id="🌉" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round">
    <rect x="-47" y="14" width="94" height="22" rx="9" fill="#3aa7e8" stroke="none"/>
    <path d="M-42-8v-14M-21-17v-14M0-20v-14M21-17v-14M42-8v-14M-44-21Q0-47 44-21" fill="none" stroke="#8a3c1c" stroke-width="4.5"/>
    <path d="M-47-6Q0-34 47-6V24H25C25-8-25-8-25 24H-47z" fill="#d9a066"/>
    <path d="M-45 8h20M25 8h20M-18-15l4 17M18-15l-4 17M0-19v18" fill="none" stroke="#8a5a2c" stroke-width="2"/>
    <path d="M-14 27q5-5 9 0t9 0t9 0" fill="none" stroke="#fff"/>
  </g>
  <g id="🏠" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round">
    <path d="M14-36h11v22h-11z" fill="#a3624a"/>
    <path d="M-31-6h62v44h-62z" fill="#fff4d8"/>
    <path d="M-42-4L0-40L42-4z" fill="#dd3c34"/>
    <path d="M-22 38V17a9 9 0 0 1 18 0v21z" fill="#8a4c1e"/>
    <path d="M5 6h18v18H5zM14 6v18M5 15h18" fill="#ffd23f"/>
    <circle cy="-17" r="5" fill="#ffd23f"/>
  </g>
  <g id="🎲" stroke="#33294a" stroke-width="2.6" stroke-linecap="round">
    <g transform="translate(18 -12) rotate(16)">
      <rect x="-23" y="-23" width="46" height="46" rx="9" fill="#dd3c34"/>
      <path d="M-11-11h0M11-11h0M0 0h0M11 11h0M-11 11h0" stroke="#fff" stroke-width="8.5"/>
    </g>
    <g transform="translate(-19 10) rotate(-13)">
      <rect x="-23" y="-23" width="46" height="46" rx="9" fill="#fff"/>
      <path d="M-11-11h0M11-11h0M11 11h0M-11 11h0" stroke-width="8.5"/>
    </g>
  </g>
  <g id="🪣" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round">
    <path d="M-27-22h6v34h-6zM21-22h6v34h-6z" fill="#9a5a24"/>
    <path d="M-38-20l16-20h44l16 20z" fill="#dd3c34"/>
    <path d="M0-20v10M-9-9H9L6 5H-6z" fill="#f2b134"/>
    <path d="M-32 10h64v22q-32 12-64 0z" fill="#b9bfcc"/>
    <path d="M-32 22h64M-14 10v12M14 10v12M0 22v15" fill="none" stroke-width="2"/>
  </g>
  <g id="🌀" stroke-linejoin="round" stroke-linecap="round">
    <rect x="-37" y="-37" width="74" height="74" rx="6" fill="#f6e7b4"/>
    <path d="M-8 35H-35V-35H35V35H8M8 35V20H20V-6M20-20H-20V20H-7M-7 20V6H6V-7H-7M6-20v-15" fill="none" stroke="#1f7d3a" stroke-width="7.5"/>
  </g>
  <g id="🔒" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round">
    <path d="M-32 39V-20h-5v-19h15v9h14v-9H8v9h14v-9h15v19h-5v59z" fill="#9aa3b5"/>
    <path d="M-19 29V4a19 19 0 0 1 38 0v25z" fill="#33294a"/>
    <path d="M-10-11v39M0-14v42M10-11v39M-18 10h36" stroke="#f4f1e6" stroke-width="3.2"/>
  </g>
  <g id="💀" stroke="#33294a" stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round">
    <path d="M-38-2L38 32M38-2L-38 32" stroke-width="13"/>
    <path d="M-38-2L38 32M38-2L-38 32" stroke="#fff" stroke-width="8"/>
    <path d="M-15 25V13C-40 4-33-39 0-39S40 4 15 13v12z" fill="#fff"/>
    <path d="M-5 16v9M5 16v9M0 1l-3 6h6z" fill="#33294a"/>
    <path d="M-12-10h0M12-10h0" stroke-width="15"/>
  </g>
  <g id="hourglass">
    <path d="M-19-27C-19-6-5-6-5 0S-19 6-19 27H19C19 6 5 6 5 0S19-6 19-27z" fill="#fff"/>
    <path d="M-12-16H12L0-3zM-14 25L0 11L14 25z" fill="#f0a012"/>
    <path d="M-22-30h44M-22 30h44" stroke="#fff" stroke-width="7" stroke-linecap="round"/>
  </g>
  <g id="pond" stroke-linejoin="round" stroke-linecap="round">
    <path d="M-44 21q6-4 12 0t12 0t12 0t12 0M14 27q5-3 10 0t10 0t10 0M22-22q5-3 10 0t10 0" fill="none" stroke="#d8f3ff" stroke-width="1.8"/>
    <path d="M-72 16V-14M-66 18V-22M-78 10q-1-10-6-15M-61 16q1-10 6-15" fill="none" stroke="#1f7d3a" stroke-width="2"/>
    <path d="M-72-8v-9M-66-16v-9" stroke="#7a4318" stroke-width="4.6"/>
    <path d="M68-14l9-4a10 7 0 1 0 0 8z" fill="#2fa352"/>
    <circle cx="64" cy="-15" r="3.6" fill="#ff93bf"/>
    <g stroke="#33294a" stroke-width="1.3">
      <path d="M-42-29l-11 5l11 4z" fill="#ff9422"/>
      <path d="M8-5C0 0-10-3-20-4C-27-5-28-9-27-16C-25-27-30-33-37-32C-42-31-44-27-43-23C-42-19-38-20-37-17C-36-12-45-6-43 5C-42 12-37 16-30 16H-10C0 16 7 7 8-5z" fill="#fff"/>
      <path d="M-4 3C-10 12-24 12-29 3" fill="none" stroke="#8b9cb8"/>
      <path d="M17 3l-6 2l6 2zM43 5l-6 2l6 2z" fill="#ff9422"/>
      <path d="M36 8q-6 2-10 1a5.5 5.5 0 1 0-8 0c-3 9 2 10 8 10s10-4 10-11zM62 10q-6 2-10 1a5.5 5.5 0 1 0-8 0c-3 9 2 10 8 10s10-4 10-11z" fill="#ffe14d"/>
      <path d="M-37-26h0M21 4h0M47 6h0" stroke-width="2"/>
    </g>
  </g>
</sights>
