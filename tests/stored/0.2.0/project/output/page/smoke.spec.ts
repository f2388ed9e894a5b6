import { expect } from '@playwright/test';
import { AddTicketPage } from './add-ticket-page';
import { EditTicketPage } from './edit-ticket-page';
import { test } from './fixtures';
import { HomePage } from './home-page';
import { idsInLink } from './support/links';
import { TicketDetailsPage } from './ticket-details-page';
import { TicketsPage } from './tickets-page';

test('HomePage opens', async ({ page }) => {
  const homePage = new HomePage(page);
  await homePage.goto();
  await expect(homePage.heading).toHaveAccessibleName('Tracker', { timeout: 20_000 });
});

test('TicketsPage opens', async ({ page }) => {
  const ticketsPage = new TicketsPage(page);
  await ticketsPage.goto();
  await expect(ticketsPage.heading).toHaveAccessibleName('Tickets', { timeout: 20_000 });
  await expect(ticketsPage.actionSelect).toBeVisible({ timeout: 20_000 });
});

test('AddTicketPage opens', async ({ page }) => {
  const addTicketPage = new AddTicketPage(page);
  await addTicketPage.goto();
  await expect(addTicketPage.heading).toHaveAccessibleName('New ticket', { timeout: 20_000 });
  await expect(addTicketPage.titleInput).toBeVisible({ timeout: 20_000 });
});

test('TicketDetailsPage opens', async ({ page }) => {
  const ticketDetailsPage = new TicketDetailsPage(page);
  await ticketDetailsPage.goto('1');
  await expect(ticketDetailsPage.heading).toBeVisible({ timeout: 20_000 });
  await expect(ticketDetailsPage.deleteButton).toBeVisible({ timeout: 20_000 });
});

test('EditTicketPage opens', async ({ page }) => {
  const ticketDetailsPage = new TicketDetailsPage(page);
  await ticketDetailsPage.goto('1');
  const [ticketId] = await idsInLink(page, '/tickets/{}/edit');
  const editTicketPage = new EditTicketPage(page);
  await editTicketPage.goto(ticketId);
  await expect(editTicketPage.heading).toBeVisible({ timeout: 20_000 });
  await expect(editTicketPage.titleInput).toBeVisible({ timeout: 20_000 });
});
